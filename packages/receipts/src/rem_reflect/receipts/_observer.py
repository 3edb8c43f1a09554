"""Whether a session had a chance to make a mistake, and whether it did."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property

from msgspec.structs import replace

from rem_reflect import lessons
from rem_reflect.lessons import Call, Said, Session, Signature

from . import _calls
from ._calls import Sign
from ._model import Observation

_Signs = Iterator[tuple[float, Sign | None]]
_WORD = re.compile(r"\w+")
_OWNER_RULE_KEYS = ("practice:", "do:", "dont:")


def is_measurable(signature: Signature) -> bool:
    """Whether the signature says enough to recognise its mistake in a transcript."""
    known_by_key = signature.key.startswith(_OWNER_RULE_KEYS) or signature.key == "shell:stale-cd"
    return known_by_key or bool(signature.program or signature.tool or signature.path or signature.error)


class Observer:
    """One session, indexed once so that it can be checked for many lessons."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._seen: dict[Signature, Observation | None] = {}

    def lesson(self, signature: Signature) -> Observation | None:
        """What the session shows about a lesson, or None if it had no chance to make the mistake."""
        if signature.key.startswith("practice:"):
            # Its name alone identifies a practice, so lessons that share one share the work.
            signature = Signature(signature.key)
        if signature not in self._seen:
            self._seen[signature] = _summarise(self._signs(signature)) if is_measurable(signature) else None
        return self._seen[signature]

    def skill_edit(self, signature: Signature, loaded_at: float) -> Observation:
        """What the session shows about an edit to a skill that it loaded at `loaded_at`.

        Loading the skill counts as a chance. With no signature, any later failure or correction is a repeat.
        """
        signs = (
            self._signs(signature) if is_measurable(signature) else self._failures_and_corrections(loaded_at)
        )
        seen = _summarise([(loaded_at, "clean"), *(each for each in signs if each[0] >= loaded_at)])
        return replace(seen, worked_at=None) if seen else Observation(loaded_at, loaded_at)

    def _signs(self, signature: Signature) -> _Signs:
        calls, cwd = self._session.calls, self._session.cwd
        if signature.key.startswith(_OWNER_RULE_KEYS):
            yield from self._signs_in_prompts(signature)
        elif signature.program:
            for call in self._calls_that_run(signature.program, _calls.fix_program(signature.fix)):
                yield call.at, _calls.of_command(call, signature, cwd)
        elif signature.tool:
            yield from ((c.at, _calls.of_tool(c, signature, cwd)) for c in calls if c.tool == signature.tool)
        elif signature.path:
            if signature.path in self._targets or signature.fix.rstrip("*/") in self._targets:
                yield from ((call.at, _calls.of_path(call, signature, cwd)) for call in calls)
        else:
            yield from ((c.at, _calls.of_habit(c, signature)) for c in calls if c.kind == "shell")
        if _calls.is_obeyed_by_doing_nothing(signature):
            visible = calls if signature.can_guard else [call for call in calls if call.outcome]
            yield from ((call.at, "clean") for call in (*visible[:1], *visible[-1:]))

    def _signs_in_prompts(self, signature: Signature) -> _Signs:
        """The signs for a rule that the owner gave. Having to say it again is a repeat.

        Any session with the owner present is a chance, whatever its topic, since a session that obeys the
        rule never mentions it.
        """
        said = self._said
        if said and (self._session.calls or len(said) > 1):
            yield from ((said[0].at, "clean"), (said[-1].at, "clean"))
        if signature.key.startswith("practice:"):
            candidates = said
        else:
            found = {index for term in signature.terms for index in self._by_term.get(term, ())}
            candidates = tuple(said[index] for index in sorted(found))
        yield from ((each.at, "repeat") for each in candidates if lessons.restates(each.text, signature))

    def _failures_and_corrections(self, loaded_at: float) -> _Signs:
        failed = (c for c in self._session.calls if c.outcome == "failed" and not _calls.is_caught(c))
        yield from ((call.at, "repeat") for call in failed)
        later = (each for each in self._said if each.at > loaded_at)
        yield from ((each.at, "repeat") for each in later if lessons.is_correction(each.text))

    def _calls_that_run(self, *programs: tuple[str, ...]) -> list[Call]:
        """The shell calls that hold all_times word of one of the programs."""
        found: set[int] = set()
        for program in filter(None, programs):
            calls_with_word = [self._by_word.get(word, set()) for word in _WORD.findall(" ".join(program))]
            found |= set.intersection(*calls_with_word) if calls_with_word else set()
        return [self._session.calls[index] for index in sorted(found)]

    @property
    def _said(self) -> tuple[Said, ...]:
        return () if self._session.automated else self._session.said

    @cached_property
    def _by_word(self) -> dict[str, set[int]]:
        index = defaultdict(set)
        for number, call in enumerate(self._session.calls):
            for word in _WORD.findall(call.target) if call.kind == "shell" else ():
                index[word].add(number)
        return index

    @cached_property
    def _by_term(self) -> dict[str, list[int]]:
        index = defaultdict(list)
        for number, prompt in enumerate(self._said):
            for term in lessons.terms(prompt.text):
                index[term].append(number)
        return index

    @cached_property
    def _targets(self) -> str:
        return "\n".join(f"{call.target} {call.arguments}" for call in self._session.calls).replace("\\", "/")


def _summarise(signs: Iterable[tuple[float, Sign | None]]) -> Observation | None:
    """The signs of one session as one observation, or None if there are none."""
    times = defaultdict(list)
    for at, sign in signs:
        if sign:
            times[sign].append(at)
    if not (all_times := [at for some in times.values() for at in some]):
        return None
    failed_last = max(times["repeat"], default=-1.0)
    worked = max((at for at in times["worked"] if at > failed_last), default=None)
    return Observation(
        min(all_times), max(all_times), min(times["repeat"], default=None), bool(times["caught"]), worked
    )
