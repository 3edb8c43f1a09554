"""Reduces a session to what the miners count, so that a long history is never held whole."""

import re
from collections import Counter
from itertools import pairwise

from msgspec import Struct

from rem_reflect import lessons
from rem_reflect.lessons import Call, Evidence, Said, Session

from .._names import blocking_hook
from .model import Hit

# Tools with which an agent plans, asks or waits. It uses them all the time, so they show no pattern.
_BOOKKEEPING = re.compile(
    r"(?i)todo|plan|^task|question|clarify|^wait|stdin|^process|bashoutput|killshell|toolsearch|^lsp$|lint"
)
_CORE_KINDS = ("shell", "read", "edit", "search", "agent")
_OUR_GUARD = "[rem-reflect]"
_OPENING_SENTENCES = 3
_CORRECTION_KINDS = {
    "undo": re.compile(
        r"(?i)^(?:\w{1,12}[,.!]? ){0,3}(?<!git )(?<!an )(?<!the )(?<!add )(?:revert|undo|redo|roll back) "
        r"(?:that|this|it|th[eo]se|the|your|what|all|everything)\b"
        "|되돌려|원래대로|롤백해|다시 해|撤销(?:这|那|刚|你)|改回|恢复原|重做一|元に戻して|取り消して|やり直して"
    ),
    "said before": re.compile(
        r"(?i)told you|i said|how many times|you (?:forgot|keep|ignored)|^again\b"
        "|说过|说了多少|言った|했잖아|말했"
    ),
    "forbidden": re.compile(r"(?i)\b(?:don['’]?t|do not|never|stop)\b|不要|别|ないで|やめて|지 ?마"),
}


class SessionCounts(Struct, frozen=True, gc=False):
    project: str
    agent: str
    session: str
    file: str
    at: float
    calls: int
    finished: Counter[str]
    """By tool, the calls that ran to their end."""
    pairs: Counter[tuple[str, str]]
    failed: list[Hit]
    """`detail` is the program and `cause` the tool's kind."""
    blocked: list[Hit]
    """`detail` is the program or file and `cause` the hook."""
    denied: list[Hit]
    """`detail` is the program or file and `cause` who refused."""
    corrections: list[Hit]


def notice(project: str, session: Session) -> SessionCounts:
    """What the miners count in one session."""
    calls = session.calls
    working = [call for call in calls if call.kind == "mcp" or not _BOOKKEEPING.search(call.tool)]
    steps = ((one, two) for one, two in pairwise(working) if one.tool != two.tool)
    said = () if session.automated else session.said
    return SessionCounts(
        project,
        session.agent,
        session.name,
        session.file,
        max([0.0, *(call.at for call in calls[-1:]), *(each.at for each in session.said[-1:])]),
        len(calls),
        Counter(call.tool for call in calls if call.outcome in ("ok", "failed")),
        Counter(
            (one.tool, two.tool)
            for one, two in steps
            if not (one.kind in _CORE_KINDS and two.kind in _CORE_KINDS)
        ),
        [_hit(project, session, call, call.kind) for call in calls if call.outcome == "failed"],
        [
            _hit(project, session, call, blocking_hook(call.output) or "")
            for call in calls
            if call.outcome == "blocked" and _OUR_GUARD not in call.output
        ],
        [
            _hit(project, session, call, call.denier or "owner")
            for call in working
            if call.outcome == "denied"
        ],
        [hit for each in said if (hit := _correction(project, session, each))],
    )


def _hit(project: str, session: Session, call: Call, cause: str) -> Hit:
    words, line = lessons.headline(call.output), call.result_line
    speaker: lessons.Speaker = "owner" if call.denier == "owner" else "tool"
    cited = (session.agent, session.name, session.file)
    quote = Evidence(*cited, line, speaker, words, call.at) if words and line else None
    if call.kind == "shell":
        detail = lessons.main_program(call.target)
    else:
        detail = call.target.replace("\\", "/").rpartition("/")[2] if call.kind in ("read", "edit") else ""
    # An owner who refuses an edit does not care which tool would have made it.
    tool = "edit" if call.kind == "edit" and call.denier == "owner" else call.tool
    return Hit(project, session.agent, session.name, call.at, tool, detail, cause, quote)


def _correction(project: str, session: Session, said: Said) -> Hit | None:
    sentences = lessons.own_sentences(said.text)[:_OPENING_SENTENCES]
    undoing = next(filter(_CORRECTION_KINDS["undo"].search, sentences[:2]), None)
    if not (undoing or (sentences and lessons.is_correction(said.text))):
        return None
    words = " ".join(sentences)
    kind = (
        "undo"
        if undoing
        else next((k for k, signs in _CORRECTION_KINDS.items() if signs.search(words)), "wrong")
    )
    start = said.text.find(sentences[0])
    span = said.text[start : said.text.find(sentences[-1], start) + len(sentences[-1])]
    # A longer span has a paste or a cut between its sentences.
    quoted = span if len(span) <= len(words) + 4 else undoing or max(sentences, key=lessons.is_correction)
    quote = Evidence(session.agent, session.name, session.file, said.line, "owner", quoted, said.at)
    return Hit(project, session.agent, session.name, said.at, kind, quote=quote)
