"""The owner's messages as entries, each with what the agent had just said or done."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby

from msgspec import Struct

from rem_reflect import lessons
from rem_reflect.lessons import Call, Said, Session, Told

from ._model import Occurrence, Span
from ._showing import Detail, Item, fenced, flat, how_often, is_ours, joined, make_item

_SHORT_BYTES = 24
_LONG_PASTE = 300
_LONGEST_PARAGRAPH = 1000
_WORD = re.compile(r"\w\w")
_FIRST_PERSON = re.compile(r"\b(?:I|[Ww]e|[Ll]et'?s|[Pp]lease)\b")
_AGENT_LABELS = {"reply": "agent", "question": "asked", "plan": "plan"}
_OWNER_LABELS = {"choice": "picked", "denial": "refused"}


class _Message(Struct, frozen=True):
    said: Said
    spans: tuple[Span, ...]
    told: Told | None
    did: Call | None
    occurrence: Occurrence

    @property
    def is_answer(self) -> bool:
        """Whether it means nothing without the agent's words before it."""
        if self.told is None:
            return False
        asked = self.told.kind != "reply" or any(mark in self.told.text[-200:] for mark in "?？")
        return self.said.via == "choice" or (asked and len(self.said.text.encode()) <= _SHORT_BYTES)


def message_items(sessions: Sequence[Session]) -> list[Item]:
    """One item for each distinct message, in the order of their first occurrences."""
    alike: dict[tuple[str, str], list[_Message]] = {}
    for session, prompts in zip(sessions, lessons.own_words(sessions), strict=True):
        if session.automated:
            continue
        by_line = {prompt.line: [sentence for _, sentence in prompt.sentences] for prompt in prompts}
        # A text that is sent twice in a session is listed once by `own_words`.
        own = {said.text: by_line[said.line] for said in session.said if said.line in by_line}
        for message in _messages(session, own):
            question = message.told.text if message.told and message.is_answer else ""
            words = flat(" ".join(span.text for span in message.spans)).casefold().rstrip(".!。")
            alike.setdefault((words, question), []).append(message)
    return [
        make_item("prompt", [one.occurrence for one in group], partial(_show, group))
        for group in alike.values()
    ]


def _messages(session: Session, own: dict[str, list[str]]) -> Iterator[_Message]:
    replies = [told for told in session.replies if not is_ours(told.text)]
    calls = [call for call in session.calls if call.kind not in ("read", "search") or call.denier]
    previous = 0
    for said in session.said:
        told = next((one for one in reversed(replies) if previous <= one.line <= said.line), None)
        before = bisect_right(calls, said.line, key=lambda call: call.line)
        did = calls[before - 1] if before and calls[before - 1].line > previous else None
        if did and (is_ours(did.target) or lessons.runs_rem_reflect(did.target)):
            # What the agent says next repeats our output.
            told = did = None
        previous = said.line
        if is_ours(said.text) or not (spans := tuple(_by_author(said, own.get(said.text, [])))):
            continue
        context = (Span("agent", told.text, told.line),) if told else ()
        occurrence = Occurrence(
            session.agent, session.name, session.file, said.line, said.at, spans + context
        )
        yield _Message(said, spans, told, did, occurrence)


def _by_author(said: Said, sentences: Sequence[str]) -> Iterator[Span]:
    """The message as runs of the owner's words and of pasted text, which counts as a tool's."""
    text = said.text
    if _is_all_typed(said):
        yield Span("owner", text, said.line)
        return
    runs: list[tuple[bool, str]] = []
    position = 0
    in_paste = False
    for sentence in sentences:
        if (start := text.find(sentence, position)) >= 0:
            gap = text[position:start]
            # A log has lines that read like sentences. It lasts until someone speaks, or nearly to the end.
            in_paste = (in_paste or len(gap) > _LONG_PASTE) and len(text) - start > _LONG_PASTE
            in_paste = in_paste and sentence.isascii() and not _FIRST_PERSON.search(sentence)
            runs += [(not in_paste and not _WORD.search(gap), gap), (not in_paste, sentence)]
            position = start + len(sentence)
    rest = text[position:]
    runs.append((not _WORD.search(rest), rest))
    for typed, parts in groupby(runs, key=lambda run: run[0]):
        run = "".join(part for _, part in parts)
        if (kept := lessons.without_own_text(run).strip()) and kept in run:
            yield Span("owner" if typed else "tool", kept, said.line)


def _is_all_typed(said: Said) -> bool:
    """Whether it is a choice, or one paragraph in the first person that is too long to pass for sentences."""
    text = said.text
    if "rem-reflect" in text:
        return False
    if said.via == "choice":
        return bool(text)
    is_paragraph = len(text) <= _LONGEST_PARAGRAPH and not any(mark in text for mark in "\n:<{")
    return is_paragraph and _FIRST_PERSON.search(text) is not None and not lessons.own_sentences(text)


def _show(group: Sequence[_Message], detail: Detail) -> str:
    first = group[0]
    return joined(
        how_often(len(group), len({one.occurrence.session for one in group})),
        _context(first, detail),
        _words(first, detail),
    )


def _context(message: _Message, detail: Detail) -> str:
    told, did = message.told, message.did
    action = said = ""
    if did and (did.target or message.said.via == "denial"):
        room = max(detail.did, detail.call // 2) if message.said.via == "denial" else detail.did
        if did.kind == "shell":
            action = fenced("did", did.target, room, head=1)
        else:
            action = fenced("did", f"{did.tool} {'/'.join(did.target.split('/')[-2:])}", room, head=0.3)
    if told:
        room = detail.answered if message.is_answer else detail.said
        # A reply ends with its question, and a plan or a list of options opens with its subject.
        said = fenced(_AGENT_LABELS[told.kind], told.text, room, head=0 if told.kind == "reply" else 0.8)
    return joined(action, said)


def _words(message: _Message, detail: Detail) -> str:
    """The message's spans. Those of one author share that author's room by their length."""
    label = _OWNER_LABELS.get(message.said.via, "")
    typed = sum(len(span.text) for span in message.spans if span.author == "owner")
    pastes = [span for span in message.spans if span.author != "owner"]
    longest = max(pastes, key=lambda span: len(span.text), default=None)
    parts = []
    for span in message.spans:
        if span.author == "owner":
            parts.append(fenced(label, span.text, max(60, detail.owner * len(span.text) // typed)))
        else:
            parts.append(fenced("pasted", span.text.lstrip(":\\"), detail.pasted) if span is longest else "…")
    return joined(*parts)
