"""A replay's counts as sentences."""

from rem_reflect.checks import Check

from ._results import Audit


def about_breaks(check: Check, found: Audit) -> str:
    """How often the check was broken, as in "Broken in 4 of 14 `gh pr create` calls (29%), in 3 sessions." """
    if not found.chances or found.breaks is None:
        return _nothing_judged(found)
    if not found.breaks:
        return f"Kept in {_share(check, found.chances, found)}."
    share = found.breaks / found.chances
    rate = "under 1%" if share < 0.01 else f"{share:.0%}"
    return f"Broken in {_share(check, found.breaks, found)} ({rate}), in {_count(found.sessions, 'session')}."


def about_stops(check: Check, found: Audit) -> str:
    """What the check would have done, as in "It would have stopped 4 of 14 `gh pr create` calls." """
    if not found.chances or found.breaks is None:
        return _nothing_judged(found)
    verb = "sent the agent back in" if check.at_finish else "stopped"
    where = f", in {_count(found.sessions, 'session')}" if found.breaks else ""
    return f"It would have {verb} {_share(check, found.breaks, found)}{where}."


def warnings(found: Audit) -> list[str]:
    """Reasons to doubt the check, or its counts."""
    said = []
    if found.fires_on_most_turns:
        turns = f"{found.turns_broken:,} of {found.turns:,}"
        said.append(f"It fires on most turns that ran or edited anything ({turns}), so it may be too wide.")
    if found.asked_for:
        said.append(f"You seem to have asked for {found.asked_for:,} of the calls that it stops.")
    if found.left_out:
        left_out = "1 call or turn was" if found.left_out == 1 else f"{found.left_out:,} calls or turns were"
        said.append(f"{left_out} left out: the transcript is gone, or does not show enough.")
    return said


def _nothing_judged(found: Audit) -> str:
    return (
        "The transcripts cannot show it."
        if found.breaks is None
        else "No session had the chance to break it."
    )


def _share(check: Check, part: int, found: Audit) -> str:
    return f"{part:,} of {_count(found.chances, _chance_name(check))}" + (
        " that called for it" if check.form == "before" else ""
    )


def _chance_name(check: Check) -> str:
    if check.at_finish:
        return "turn"
    if check.form == "never run" and not check.option:
        return f"`{check.command.split()[0]}` call"
    if check.command:
        return f"`{check.command}` call"
    return "edit" if check.form == "never edit" else f"`{check.glob}` edit"


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
