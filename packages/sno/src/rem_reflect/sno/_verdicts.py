"""Which of the owner's verdicts Sno is told."""

from collections.abc import Sequence

from rem_reflect.proposals import Decision, Verdict, standing_verdicts

_IN_SNOS_WORDS: dict[Verdict, Verdict] = {"retire": "reject", "pin": "accept", "unpin": "accept"}


def verdict_to_send(log: Sequence[Decision]) -> tuple[Verdict, bool]:
    """The verdict on one item, and whether the owner widened it to all projects. `log` is its verdict log.

    An item whose verdicts were all undone is undecided, which Sno calls tbd.
    """
    standing = standing_verdicts(log)
    if not standing:
        return "tbd", False
    latest = standing[-1]
    widened = latest.after.scope == "all" and any(each.before.scope != "all" for each in standing)
    verdict = _IN_SNOS_WORDS.get(latest.verdict, latest.verdict)
    return verdict, verdict == "accept" and widened
