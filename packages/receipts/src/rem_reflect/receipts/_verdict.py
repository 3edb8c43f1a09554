"""From a lesson's sessions to its verdict.

Two things could make a useless lesson look good. It was drafted just when its mistake was common, so the
session that triggered the draft is left out. And a test after every session passes by luck sooner or later,
so the test is made only at the three session counts in `LOOKS`.
"""

from collections.abc import Sequence

from ._model import Acceptance, Exposure, Receipt, Tally, Verdict
from ._statistics import fisher, tally

LOOKS = (20, 40, 60)
ALPHA = 0.01
BASELINE = 60
"""The most sessions before acceptance that are control_and_treated; older ones say little about the project today."""
_RECENT_SESSIONS = 20
_MIN_REPEATS = 3


def receipt(
    sessions: Sequence[Exposure], acceptance: Acceptance, delivered: int, *, measurable: bool = True
) -> Receipt:
    """The verdict on a lesson, with its figures. A session under way at acceptance counts on neither side."""
    ordered = sorted(sessions, key=lambda each: each.at)
    before = tally(_baseline(ordered, acceptance))
    later = [each for each in ordered if each.at >= acceptance.since]
    if acceptance.trial:
        # Count only sessions told from the start. One told because it erred would bias the told group.
        later = [each for each in later if each.withheld or each.knew_by(each.at)]

    def control_and_treated(these: Sequence[Exposure]) -> tuple[Tally, Tally]:
        control = tally([each for each in these if each.withheld]) if acceptance.trial else before
        return control, tally([each for each in these if not each.withheld])

    look = max((each for each in LOOKS if each <= len(later)), default=None)
    next_look = min((each for each in LOOKS if each > len(later)), default=None)
    p_value = fisher(*control_and_treated(later[:look])) if look else None
    control, after = control_and_treated(later)
    recent = tally([each for each in later if not each.withheld][-_RECENT_SESSIONS:])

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
        verdict, reason = "working", _reason_for_working(acceptance.trial, after)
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
    """Whether the mistake was made at least three times, and is at least half as common as in `control`."""
    return (
        now.repeats >= _MIN_REPEATS and 2 * now.repeats * control.sessions >= control.repeats * now.sessions
    )


def tally_recently_told(sessions: Sequence[Exposure]) -> Tally:
    """The tally of the latest sessions that were given the lesson before they could break it."""
    return tally(
        [each for each in sessions if not each.withheld and each.knew_by(each.repeated_at)][
            -_RECENT_SESSIONS:
        ]
    )


def _baseline(ordered: Sequence[Exposure], acceptance: Acceptance) -> list[Exposure]:
    """The latest sessions that ended before acceptance, without the one that triggered the draft."""
    earlier = [each for each in ordered if each.until < acceptance.first]
    repeats = [index for index, each in enumerate(earlier) if each.repeated]
    by_the_draft = [index for index in repeats if earlier[index].at <= acceptance.drafted]
    if candidates := by_the_draft or repeats:
        del earlier[candidates[-1]]
    return earlier[-BASELINE:]


def _reason_for_working(trial: bool, after: Tally) -> str:
    if trial:
        return "The lesson is the cause: sessions that were told erred less than those that were not."
    change = "become rarer" if after.repeats else "stopped"
    return f"The mistake has {change} since acceptance. Only a trial shows that the lesson is why."
