"""Gives a past session to `judge`, the function that the hooks call.

- A call that the owner denied or a hook blocked was still tried, so it can be a break. It does no step and
  changes no file. A cancelled call never reached a hook, and counts for nothing.
- A call that is not known whole is left out and counted as unseen. It may have been a step, so a later
  break counts only if it would be one either way.
"""

from collections.abc import Iterator, Sequence
from functools import cache

from rem_reflect.checks import (
    Check,
    Command,
    Edit,
    Event,
    Finish,
    Outcome,
    Prompt,
    Start,
    judge,
    matters,
    parse,
)
from rem_reflect.redaction import redact

from ._calls import RootOf, event_of, is_cut, may_hide_files, result_of
from ._examples import quote_of, was_asked_for
from ._past import PastSession, Step
from ._results import Chance, Replayed
from ._timeline import timeline


def replay(
    checks: Sequence[Check], session: PastSession, root_of: RootOf, since: float = 0
) -> list[Replayed]:
    """What each check found. Steps before `since` are not counted, but what they left owed is."""
    player = _Player(list(dict.fromkeys(checks)), session, root_of, since)
    for number, step in enumerate(timeline(session)):
        player.play(step, str(number))
    return [player.found[check] for check in checks]


def to_read_again(checks: Sequence[Check], session: PastSession, root_of: RootOf) -> list[Step]:
    """The calls of which the checks need more than the store keeps."""
    calls = (step for thread in session.threads for step in thread if step.kind in ("shell", "edit"))
    return [step for step in calls if _blind(checks, step, event_of(step, "", session, root_of))]


def _blind(checks: Sequence[Check], step: Step, event: Event) -> list[Check]:
    """The checks that cannot be sure of this call."""
    if is_cut(step):
        return list(checks)
    if may_hide_files(step, event):
        return [check for check in checks if matters([check], event)]
    if isinstance(event, Edit) and event.added is None:
        empty = Edit(event.path, "", root=event.root, folder=event.folder)
        writes = [check for check in checks if check.form == "never write"]
        return [each.check for each in judge(writes, "", empty).outcomes]
    return []


@cache
def _edit_that_calls_for(check: Check) -> Check | None:
    """A check that is broken by just the edits after which the step is owed."""
    made = parse(f"never edit `{check.glob or '*'}`")
    return made if isinstance(made, Check) else None


def _steps_of(checks: list[Check], root: str) -> Iterator[Event]:
    for check in checks:
        if check.step == "run":
            yield Command(check.target, root=root)
        elif check.step == "edit":
            yield Edit(check.target, root=root)


class _Player:
    def __init__(self, checks: list[Check], session: PastSession, root_of: RootOf, since: float) -> None:
        self._checks, self._session, self._root_of, self._since = checks, session, root_of, since
        self.found = {check: Replayed(session.agent, session.name) for check in checks}
        is_lone_subagent = any(step.subagent for step in session.threads[0])
        self._state = "" if is_lone_subagent else judge(checks, "", Start()).state
        # The state if every unseen call was a step. None while all calls have been seen.
        self._hopeful: str | None = None
        self._turn, self._counted_turn, self._owner_said = 0, -1, ""
        self._last_edits: dict[Check, tuple[Step, str]] = {}

    def play(self, step: Step, call: str) -> None:
        if step.kind == "prompt":
            self._turn, self._owner_said = self._turn + 1, step.text
            self._judge(Prompt(), step)
        elif step.kind == "remark":
            self._owner_said += "\n" + step.text
        elif step.kind == "finish":
            self._judge(Finish(), step)
        elif step.outcome != "cancelled":
            self._play_call(step, event_of(step, call, self._session, self._root_of))

    def _play_call(self, step: Step, event: Event) -> None:
        self._count_turn(step)
        blind = _blind(self._checks, step, event)
        if is_cut(step):
            # Its two ends, joined, would be another command.
            self._leave_out(blind, step)
        else:
            self._judge(event, step, blind)
            result = result_of(step, event.call)
            self._judge(result, step)
            if result.ran and result.ok is not False:
                self._note_edit(step, event)
        for supposed in _steps_of(blind, event.root):
            before = self._state if self._hopeful is None else self._hopeful
            self._hopeful = judge(self._checks, before, supposed).state

    def _judge(self, event: Event, step: Step, blind: Sequence[Check] = ()) -> None:
        judged = judge(self._checks, self._state, event)
        self._state, unsure = judged.state, set(blind)
        breaks = {each.check for each in judged.breaks}
        if self._hopeful is not None:
            hoped = judge(self._checks, self._hopeful, event)
            self._hopeful = hoped.state
            unsure |= breaks - {each.check for each in hoped.breaks}
        # What is known of a call can be enough to break a check that forbids something.
        unsure -= {check for check in breaks if check.form != "before"}
        self._leave_out(list(unsure), step)
        for outcome in judged.outcomes:
            if outcome.check not in unsure and step.at >= self._since:
                self.found[outcome.check].chances.append(self._chance(outcome, event, step))

    def _chance(self, outcome: Outcome, event: Event, step: Step) -> Chance:
        if not outcome.broken:
            return Chance(step.at, step.file, step.line, self._turn, False)
        if isinstance(event, Finish):
            edit, path = self._last_edits.get(outcome.check, (step, ""))
            return Chance(step.at, edit.file, edit.line, self._turn, True, redact(path))
        quote, asked = quote_of(outcome, event), was_asked_for(outcome, self._owner_said)
        return Chance(step.at, step.file, step.line, self._turn, True, quote, step.outcome, asked)

    def _note_edit(self, step: Step, event: Event) -> None:
        """Remembers the edit to cite if the turn ends with a step owed."""
        for check in self._checks:
            if check.at_finish and (watcher := _edit_that_calls_for(check)):
                for edited in judge([watcher], "", event).breaks:
                    self._last_edits[check] = (step, edited.subject)

    def _leave_out(self, checks: list[Check], step: Step) -> None:
        if step.at >= self._since:
            for check in checks:
                self.found[check].unseen += 1

    def _count_turn(self, step: Step) -> None:
        if step.kind != "skill" and step.at >= self._since and self._counted_turn != self._turn:
            self._counted_turn = self._turn
            for found in self.found.values():
                found.turns += 1
