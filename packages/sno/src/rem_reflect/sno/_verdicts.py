"""Which of the owner's verdicts Sno is told."""

from collections.abc import Sequence

from rem_reflect.proposals import Decision, Verdict, standing_verdicts


def verdict_to_send(log: Sequence[Decision]) -> tuple[Verdict, bool]:
    """The verdict on one item, and whether the owner widened it to all projects. `log` is its verdict log.

    An item whose verdicts were all undone is undecided, which Sno calls tbd.
    """
    standing = standing_verdicts(log)
    if not standing:
        return "tbd", False
    latest = standing[-1]
    widened = latest.after.scope == "all" and any(each.before.scope != "all" for each in standing)
    return latest.verdict, latest.verdict == "accept" and widened
