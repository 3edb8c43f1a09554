"""Receipts as before-and-after charts. Only those that are working or not working are coloured."""

from rem_reflect.proposals import check_of
from rem_reflect.receipts import Measured, Tally, Verdict

from ...receipts.receipt_text import about_counts, about_deliveries, about_left_out, about_no_sessions
from ...terminal import count
from ...verdicts.proposal_text import lead
from . import charts
from .elements import Content, Element, tag
from .parts import empty, more, note, prose
from .report_data import ReportData

_MAX_CARDS = 30
# In the order shown: what needs the owner comes first.
_BADGES: dict[Verdict, str] = {
    "not-working": "✕ Not working",
    "working": "✓ Working",
    "too-early": "Too early to tell",
    "never-delivered": "Never delivered",
    "not-measurable": "Cannot be measured",
}


def section(data: ReportData) -> Content:
    if not data.receipts:
        return empty(
            "Nothing to measure yet.", "Each lesson that you accept gets a before and an after here."
        )
    ordered = sorted(data.receipts, key=lambda each: list(_BADGES).index(each.receipt.verdict))
    return [
        note(
            "Of the sessions that had the chance, the share that made the mistake. "
            "The thin line is its 95% interval. A hollow bar is not a result yet."
        ),
        tag("div.cards", map(_card, ordered[:_MAX_CARDS])),
        more(len(ordered) - _MAX_CARDS, "receipts"),
    ]


def _card(measured: Measured) -> Element:
    proposal, receipt = measured.proposal, measured.receipt
    about = f"{proposal.id} · {about_deliveries(measured)}"
    rates = [
        _rate("Before", receipt.before, "before"),
        _rate("Withheld", receipt.withheld, "before") if receipt.withheld else None,
        _rate("Told" if receipt.withheld else "After", receipt.after, "after", receipt.unread),
    ]
    has_no_sessions = (
        receipt.verdict == "not-measurable" and not receipt.before.sessions + receipt.after.sessions
    )
    return tag(
        f"article.card.{receipt.verdict}",
        tag("p.head", tag("span.badge", _BADGES[receipt.verdict]), tag("span.note", about)),
        tag("h3", tag("span.lead", prose(lead(proposal))), prose(proposal.advice)),
        note(f"Check: {check_of(proposal)}") if measured.counts else None,
        tag("p", f"So far: {about_counts(measured.counts)}.") if measured.counts else None,
        None if has_no_sessions else tag("div.rates", rates),
        note(f"{about_left_out(receipt)} {receipt.reason}".strip()),
        tag("p.advice", prose(measured.next_step)) if measured.next_step else None,
    )


def _rate(name: str, tally: Tally, side: str, unread: int = 0) -> Element:
    if not tally.sessions:
        return tag("div", tag("span", name), tag("span.absent", about_no_sessions(unread)))
    share, (low, high) = f"{tally.repeats / tally.sessions:.0%}", tally.interval
    label = f"{name}: {tally.repeats:,} of {count(tally.sessions, 'session')}, {share}"
    return tag(
        f"div.{side}",
        tag("span", name),
        charts.rate(tally, f"{label}; 95% interval {low:.0%} to {high:.0%}"),
        tag("span.number", tag("strong", share), f" {tally.repeats:,} of {tally.sessions:,}"),
    )
