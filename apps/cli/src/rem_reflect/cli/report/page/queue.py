"""Proposals with their quotes, and the miners' findings with their rows."""

from ...terminal import count
from ...verdicts import proposal_text
from ...verdicts.proposal_json import Described, Quote
from .elements import Content, Element, cut, tag
from .parts import day, empty, more, note, nothing_to_read, prose, table
from .report_data import ReportData, TopProposals

_UNFOLDED_CARDS = 6
_MAX_QUOTES = 2
_MAX_ROWS = 6
_MAX_COLUMNS = 8


def proposals(data: ReportData) -> Content:
    if data.proposals.total:
        intro = note("Best first. To go through them with one key each: `rem-reflect review`")
        return [intro, _cards(data.proposals, "div.cards")]
    if not data.last_run:
        return empty("Not looked yet.", "`rem-reflect run` drafts lessons from your sessions.")
    return nothing_to_read(data) or empty("Nothing waits.", "No proposal needs your verdict.")


def findings(data: ReportData) -> Content:
    if data.findings.total:
        return _cards(data.findings, "div.stack")
    return nothing_to_read(data) or empty(
        "No finding waits.", "`rem-reflect mine` searches the history for new ones."
    )


def _cards(listed: TopProposals, layout: str) -> Content:
    cards = [_card(each) for each in listed.best]
    rest = cards[_UNFOLDED_CARDS:]
    return [
        tag(layout, cards[:_UNFOLDED_CARDS]),
        tag("details", tag("summary", f"The next {len(rest)}"), tag(layout, rest)) if rest else None,
        more(listed.total - len(cards), "queue"),
    ]


def _card(proposal: Described) -> Element:
    kind = "accepted, needs another look" if proposal.status == "review" else proposal.kind.replace("-", " ")
    return tag(
        "article.card",
        tag("p.head", tag("span.badge", kind), tag("span.note", cut(proposal_text.about(proposal), 160))),
        tag("h3", tag("span.lead", prose(proposal_text.lead(proposal))), prose(proposal.advice)),
        tag("p.advice", prose(proposal.note)) if proposal.note else None,
        note(f"Check: {proposal.check}") if proposal.check else None,
        note(proposal_text.cost_line(proposal.cost)) if proposal.cost else None,
        _rows(proposal),
        map(_quote, proposal_text.sample(proposal, _MAX_QUOTES)),
        tag("p.command", tag("code", f"rem-reflect accept {proposal.id}")),
    )


def _quote(quote: Quote) -> Element:
    speaker = "you" if quote.speaker == "owner" else quote.speaker
    source = f"{speaker} · {quote.agent} · {day(quote.at.astimezone())}"
    if quote.source_gone:
        source += " · source gone"
    selector = "figure.quote.output" if speaker == "tool" else "figure.quote"
    words = tag("blockquote", cut(quote.quote.strip(), 280), dir="auto")
    return tag(selector, words, tag("figcaption", source))


def _rows(proposal: Described) -> Content:
    shown = proposal.rows[:_MAX_ROWS]
    names = list(dict.fromkeys(name for row in shown for name in row))[:_MAX_COLUMNS]
    if not names:
        return None
    headings = [cut(name, 40).replace("_pct", " %").replace("_", " ") for name in names]
    left = len(proposal.rows) - len(shown)
    return [
        table(
            f"Figures behind {proposal.id}", headings, [[row.get(name) for name in names] for row in shown]
        ),
        note(f"{count(left, 'more row')}: `rem-reflect show {proposal.id}`") if left else None,
    ]
