"""From a lesson's sessions to its verdict.

A lesson is drafted because its mistake clustered, and a test after every session passes by luck sooner
or later. So the session that triggered the draft is left out, and the test is made at three fixed looks.
"""

from collections.abc import Sequence

from ._model import Acceptance, Exposure, Receipt, Tally, Verdict
from ._statistics import fisher, tally

LOOKS = (20, 40, 60)
ALPHA = 0.01
BASELINE = 60
"""The most sessions before acceptance that are compared; older ones describe another project."""
_RECENT = 20
_REPEATEDLY = 3


def receipt(
    sessions: Sequence[Exposure], acceptance: Acceptance, delivered: int, *, measurable: bool = True
) -> Receipt:
    """A session that was under way at the acceptance counts on neither side."""
    ordered = sorted(sessions, key=lambda each: each.at)
    before = tally(_baseline(ordered, acceptance))
    later = [each for each in ordered if each.at >= acceptance.since]
    if acceptance.trial:
        # A delivery that the mistake itself set off would sort sessions by their outcome.
        later = [each for each in later if each.withheld or each.knew_by(each.at)]

    def compared(these: Sequence[Exposure]) -> tuple[Tally, Tally]:
        control = tally([each for each in these if each.withheld]) if acceptance.trial else before
        return control, tally([each for each in these if not each.withheld])

    look = max((each for each in LOOKS if each <= len(later)), default=None)
    next_look = min((each for each in LOOKS if each > len(later)), default=None)
    p_value = fisher(*compared(later[:look])) if look else None
    control, after = compared(later)
    recent = tally([each for each in later if not each.withheld][-_RECENT:])

    verdict: Verdict
    if not measurable:
        verdict, reason = "not-measurable", "Nothing in a transcript shows whether this was followed."
    elif not delivered:
        verdict, reason = "never-delivered", "No agent has been shown it. Check: rem-reflect setup --check"
    elif look and persists(recent, control):
        verdict, reason = (
            "not-working",
            f"It recurred in {recent.repeats} of the last {recent.sessions} sessions.",
        )
    elif p_value is not None and p_value <= ALPHA:
        verdict, reason = "working", _working(acceptance.trial, after)
    elif next_look:
        verdict, reason = "too-early", f"Too early to tell: {len(later)} of {next_look} sessions so far."
    elif persists(after, control):
        verdict, reason = "not-working", f"It recurred in {after.repeats} of {after.sessions} sessions."
    else:
        verdict, reason = "not-measurable", "Without the lesson it was seen too seldom to show a difference."
    return Receipt(
        verdict=verdict,
        reason=reason,
        delivered=delivered,
        before=before,
        after=after,
        withheld=control if acceptance.trial else None,
        caught=sum(each.caught for each in later),
        look=look,
        p_value=p_value,
        next_look=next_look,
        causal=acceptance.trial and verdict == "working",
    )


def persists(now: Tally, control: Tally) -> bool:
    """More than a slip or two, and at half the former rate or more."""
    return now.repeats >= _REPEATEDLY and 2 * now.repeats * control.sessions >= control.repeats * now.sessions


def told_lately(sessions: Sequence[Exposure]) -> Tally:
    """The latest sessions that had the lesson before they could break it."""
    return tally(
        [each for each in sessions if not each.withheld and each.knew_by(each.repeated_at)][-_RECENT:]
    )


def _baseline(ordered: Sequence[Exposure], acceptance: Acceptance) -> list[Exposure]:
    earlier = [each for each in ordered if each.until < acceptance.first]
    repeats = [index for index, each in enumerate(earlier) if each.repeated]
    by_the_draft = [index for index in repeats if earlier[index].at <= acceptance.drafted]
    if candidates := by_the_draft or repeats:
        del earlier[candidates[-1]]
    return earlier[-BASELINE:]


def _working(trial: bool, after: Tally) -> str:
    if trial:
        return "The lesson is the cause: sessions that were told erred less than those that were not."
    change = "become rarer" if after.repeats else "stopped"
    return f"The mistake has {change} since acceptance. Only a trial shows that the lesson is why."
