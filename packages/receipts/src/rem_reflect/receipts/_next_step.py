"""When an accepted lesson goes back to the owner, and with what advice."""

from collections.abc import Sequence

from ._model import Acceptance, Exposure, Tally
from ._verdict import persists, tally_recently_told

_SUCCESSES_TO_RETIRE = 2


def next_step(
    lesson_id: str,
    sessions: Sequence[Exposure],
    acceptance: Acceptance,
    before: Tally,
    *,
    could_guard: bool = False,
    skill: str = "",
    is_skill_edit: bool = False,
) -> str:
    """The note for the owner, or "" for none. `skill` was loaded by the sessions that made the mistake."""
    since_verdict = sorted(
        (each for each in sessions if each.at >= acceptance.latest), key=lambda each: each.at
    )
    retire = f"rem-reflect {'reject' if is_skill_edit else 'retire'} {lesson_id}"
    last_failure = max((each.repeated_at or 0.0 for each in since_verdict), default=0.0)
    worked = sum((each.worked_at or 0.0) > last_failure for each in since_verdict)
    if worked >= _SUCCESSES_TO_RETIRE:
        return f"What it warns against has since worked in {worked} sessions. Retire it: {retire}"
    told = tally_recently_told(since_verdict)
    if not persists(told, before):
        return ""
    if is_skill_edit:
        step = f"Take the edit back: rem-reflect undo {lesson_id}"
    elif could_guard:
        step = f"Make it a guard: rem-reflect accept {lesson_id} --guard"
    elif skill:
        step = f"They had loaded the skill {skill}. Move the advice into it, then: {retire}"
    else:
        step = f'Reword it: rem-reflect accept {lesson_id} --text "..." (or retire it: {retire})'
    return f"Delivered beforehand and still broken in {told.repeats} of {told.sessions} sessions. {step}"
