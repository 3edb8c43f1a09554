"""How often each check was broken, with examples."""

from rem_reflect import audit

from ...audit import audit_text
from ...audit.auditing import Audited
from .elements import Content, Element, tag
from .parts import empty, more, note, prose
from .report_data import ReportData

_MAX_CARDS = 30


def section(data: ReportData) -> Content:
    results, unjudged = data.audits.results, data.audits.unjudged
    nothing = empty(audit_text.NO_CHECKS, "`rem-reflect audit --check` tries one on your history.")
    return [
        tag("div.cards", map(_card, results[:_MAX_CARDS])) if results else nothing,
        more(len(results) - _MAX_CARDS, "audit"),
        note(audit_text.about_unjudged(unjudged)) if unjudged else None,
    ]


def _card(audited: Audited) -> Element:
    check, found = audited.rule.check, audited.found
    examples = [
        tag(
            "figure.quote.output",
            tag("blockquote", audit_text.example_text(check, each)),
            tag("figcaption.note", audit_text.example_place(each)),
        )
        for each in found.examples[: audit_text.MOST_EXAMPLES]
    ]
    return tag(
        "article.card",
        note(audit_text.origin(audited.rule, None)),
        tag("h3", prose(check.sentence)),
        tag("p", prose(audit.about_breaks(check, found))),
        [tag("p.advice", warning) for warning in audit.warnings(found)],
        examples,
    )
