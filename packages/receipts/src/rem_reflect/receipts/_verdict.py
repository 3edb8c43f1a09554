"""From a lesson's sessions to its verdict.

Two things could make a useless lesson look good. It was drafted just when its mistake was common, so the
session that triggered the draft is left out. And a test after every session passes by luck sooner or later,
so the test is made only at the three session counts in `LOOKS`.

A third is blindness. Every session in a lesson's evidence is a repeat, but code may not recognise the next one.
So both sides are counted by the same means. If code recognises at least half of the earlier repeats, the test
uses only those. If not, it uses them all, and only the later sessions that a model has read.
"""

from collections.abc import Sequence
from math import ceil

from ._model import Acceptance, Exposure, Receipt, Tally, Verdict
from ._statistics import fisher, tally

LOOKS = (20, 40, 60)
ALPHA = 0.01
BASELINE = 60
"""A baseline has this many sessions, or as many times that as it takes to hold the lesson's evidence."""
_RECENT_SESSIONS = 20
_MIN_REPEATS = 3


def receipt(
    sessions: Sequence[Exposure], acceptance: Acceptance, delivered: int, *, measurable: bool = True
) -> Receipt:
    """The verdict on a lesson, with its figures. A session under way at acceptance counts on neither side."""
    ordered = sorted(sessions, key=lambda each: each.at)
    baseline, trigger = _baseline(ordered, acceptance)
    with_quotes = [each.with_quote() for each in baseline]
    before, needs_model = tally(with_quotes), _needs_model(baseline + trigger)
    compared = _still_typical(with_quotes if needs_model else baseline)
    later = [each.with_quote() for each in ordered if each.at >= acceptance.since]
    caught, unread = sum(each.caught for each in later), 0
    if needs_model:
        unread = sum(not each.was_read for each in later)
        later = [each for each in later if each.was_read]
    if acceptance.trial:
        # Count only sessions told from the start. One told because it erred would bias the told group.
        later = [each for each in later if each.withheld or each.knew_by(each.at)]

    def control_and_treated(these: Sequence[Exposure]) -> tuple[Tally, Tally]:
        control = tally([each for each in these if each.withheld]) if acceptance.trial else compared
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
        if needs_model:
            reason += (
                " Only a model can see a repeat, so a session counts once `rem-reflect learn` has read it."
            )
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
        caught=caught,
        look=look,
        p_value=p_value,
        next_look=next_look,
        causal=acceptance.trial and verdict == "working",
        set_aside=len(trigger),
        unrecognised=0 if needs_model else before.repeats - tally(baseline).repeats,
        unread=unread,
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


def _baseline(ordered: Sequence[Exposure], acceptance: Acceptance) -> tuple[list[Exposure], list[Exposure]]:
    """The latest sessions before acceptance, and apart from them the one that triggered the draft, if any."""
    earlier = [each for each in ordered if min(each.until, each.quoted_at or each.until) < acceptance.first]
    repeats = [index for index, each in enumerate(earlier) if each.with_quote().repeated]
    by_the_draft = [index for index in repeats if earlier[index].at <= acceptance.drafted]
    candidates = by_the_draft or repeats
    trigger = [earlier.pop(candidates[-1])] if candidates else []
    quoted = [index for index, each in enumerate(earlier) if each.quoted_at is not None]
    # In whole blocks, since a baseline that always began with a repeat would overstate the rate.
    blocks = ceil((len(earlier) - quoted[0]) / BASELINE) if quoted else 1
    return earlier[-blocks * BASELINE :], trigger


def _needs_model(earlier: Sequence[Exposure]) -> bool:
    """Whether code recognises fewer than half of the sessions' repeats."""
    return 2 * tally(earlier).repeats < sum(each.with_quote().repeated for each in earlier)


def _still_typical(baseline: Sequence[Exposure]) -> Tally:
    """The baseline's tally, or that of its latest block alone if the mistake had been fading before acceptance."""
    whole, latest = tally(baseline), tally(baseline[-BASELINE:])
    had_faded = latest.repeats * whole.sessions < whole.repeats * latest.sessions
    return latest if had_faded else whole


def _reason_for_working(trial: bool, after: Tally) -> str:
    if trial:
        return "The lesson is the cause: sessions that were told erred less than those that were not."
    change = "become rarer" if after.repeats else "stopped"
    return f"The mistake has {change} since acceptance. Only a trial shows that the lesson is why."
