"""Reduces a session to the few things its owner said that could be instructions."""

import re
from bisect import bisect_left
from functools import lru_cache
from typing import TypeAlias

from msgspec import Struct

from .._model import Evidence, Session
from ._directives import Directive, directives, manner
from ._lasting import RULE, lasting
from ._markers import unmarked
from ._practices import Practice, practice_in
from ._speech import corrects, plain
from ._terms import CJK, ROUTINE_TERMS, ordered_terms
from ._typed import typed_sentences
from ._vocabulary import STEERING_VERBS
from ._wording import RATHER_THAN, advice, essence, gist

_MOST_TERMS = 9
_INSTEAD = re.compile(r"\b(?:instead|only)\b")
_JOINT = re.compile(r"[/_.](?<=\w.)\w")
_ASCII_WORD = re.compile(r"[!-~]+")


class Origin(Struct, frozen=True, gc=False):
    agent: str
    session: str
    file: str
    automated: bool


class Remark(Struct, frozen=True, gc=False):
    """One possible instruction, and where it stood."""

    origin: Origin
    line: int
    at: float
    quote: str
    directive: Directive | None
    """None for a question or complaint that only hints at a practice."""
    terms: tuple[str, ...]
    practice: Practice | None
    lasting: float
    remedy: Directive | None
    """What to do instead, where the owner said so in the same breath."""
    opening: bool
    """It is what the session was started for."""
    rider: bool
    """It was added to another request."""
    appended: bool
    """It is on a later line than the request."""
    afterwards: bool
    """The agent had edited files since the owner last spoke."""
    correcting: bool

    def evidence(self) -> Evidence:
        origin = self.origin
        return Evidence(origin.agent, origin.session, origin.file, self.line, "owner", self.quote, self.at)


class Prompt(Struct, frozen=True, gc=False):
    """The sentences of a prompt that the owner typed, each with the number of its line."""

    origin: Origin
    line: int
    at: float
    sentences: tuple[tuple[int, str], ...]
    denial: bool = False
    first: bool = False
    afterwards: bool = False

    @property
    def request(self) -> str:
        return self.sentences[0][1]


Noticed: TypeAlias = tuple[Prompt, ...]


def notice(session: Session) -> Noticed:
    origin = Origin(session.agent, session.name, session.file, session.automated)
    edits = sorted([call.line for call in session.calls if call.kind == "edit"])
    prompts: list[Prompt] = []
    seen: set[str] = set()
    previous = 0
    for index, said in enumerate(each for each in session.said if each.via != "choice"):
        edited = bisect_left(edits, said.line) > bisect_left(edits, previous)
        previous = said.line
        if said.text not in seen and (sentences := tuple(typed_sentences(said.text))):
            seen.add(said.text)
            prompts.append(
                Prompt(origin, said.line, said.at, sentences, said.via == "denial", index == 0, edited)
            )
    return tuple(prompts)


def remarks_in(prompt: Prompt) -> list[Remark]:
    sentences, request, first = prompt.sentences, prompt.request, prompt.first
    readings = [(number, one, *reading) for number, one in sentences for reading in _readings(one)]
    correcting = bool(readings) and (prompt.denial or corrects(request))
    found: list[Remark] = []
    absorbed = -1
    for index, (number, sentence, directive, practice) in enumerate(readings):
        appended = number > sentences[0][0]
        # Below a request, "X must Y" is its specification or a quotation.
        specifies = appended and not correcting and directive is not None and directive.mood == "statement"
        # Where the words are not parsed, only its place after a request tells an instruction from a task.
        unparsed = directive is not None and directive.mood == "unparsed" and not lasting(directive)
        if index == absorbed or specifies or (unparsed and sentence == request):
            continue
        score, remedy = 0.0, None
        content: tuple[str, ...] = ()
        if directive:
            remedy = _remedy(directive, readings[index + 1][2]) if index + 1 < len(readings) else None
            score, content = _weigh(directive, remedy)
            absorbed = index + 1 if remedy and score >= RULE else -1
        if practice or content:
            # A session is never started just to forbid something.
            rider = index > 0 or unparsed or (first and directive is not None and directive.negative)
            found.append(
                Remark(
                    prompt.origin,
                    prompt.line,
                    prompt.at,
                    sentence,
                    directive,
                    content,
                    practice,
                    score,
                    remedy,
                    opening=first and not rider and not prompt.denial,
                    rider=rider,
                    appended=appended,
                    afterwards=prompt.afterwards,
                    correcting=correcting,
                )
            )
    return found


@lru_cache(maxsize=4096)
def _readings(sentence: str) -> tuple[tuple[Directive | None, Practice | None], ...]:
    """A sentence's orders, each with the practice that it asks for."""
    orders = directives(sentence)
    hinted = practice_in(plain(sentence))
    stated = [practice_in(one.clause) if hinted and len(orders) > 1 else hinted for one in orders]
    found: list[tuple[Directive | None, Practice | None]] = []
    if hinted and not any(stated):
        found.append((None, hinted))
    for directive, practice in zip(orders, stated, strict=True):
        found.append((directive, practice))
        if how := manner(directive):
            found.append((how, None))
    return tuple(found)


@lru_cache(maxsize=4096)
def _weigh(directive: Directive, remedy: Directive | None) -> tuple[float, tuple[str, ...]]:
    """How lasting an order is, and its terms: none, if it only steers the task."""
    score = max(lasting(directive), lasting(remedy) if remedy else 0.0)
    if score >= RULE and advice(directive):
        words = gist(directive.words) if directive.verb else unmarked(plain(directive.words))
        return score, ordered_terms(RATHER_THAN.split(words)[0])
    if directive.mood in ("custom", "statement") or (
        directive.verb in STEERING_VERBS and not directive.negative
    ):
        return 0.0, ()
    content = ordered_terms(RATHER_THAN.split(essence(directive.words))[0])
    limit = _MOST_TERMS * (1 if directive.verb else 2)
    if not 2 <= len(content) <= limit or (ROUTINE_TERMS.issuperset(content) and not directive.negative):
        return 0.0, ()
    return 0.0, content


def _remedy(ban: Directive, following: Directive | None) -> Directive | None:
    if following is None or not ban.negative or following.negative or not ban.verb:
        return None
    same_verb = ordered_terms(ban.verb) == ordered_terms(following.verb)
    attached = following.clause.startswith((",", ";", " -"))
    related = same_verb or attached or _INSTEAD.search(following.clause)
    return following if related and following.verb not in STEERING_VERBS and advice(following) else None


def form_of(request: str) -> tuple[str, ...]:
    """A request's words with its names and paths blanked."""
    low = request.lower()
    if not request.isascii() and CJK.search(request):
        return tuple(["*" if _ASCII_WORD.fullmatch(word) else word for word in low.split()])
    if not _JOINT.search(low):
        return tuple(low.split())
    return tuple([word if word.isalpha() or not _JOINT.search(word) else "*" for word in low.split()])
