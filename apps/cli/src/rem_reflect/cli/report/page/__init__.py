"""The report: one HTML page that runs nothing and loads nothing."""

from base64 import b64encode
from hashlib import sha256
from pathlib import Path
from string import Template

from . import audit, from_sno, headline, mistakes, queue, receipts, sent, tokens
from .elements import markup, tag
from .parts import minute
from .report_data import ReportData

MARK = '<meta name="generator" content="rem-reflect">'
"""Tells one of our pages from a file of the owner's."""

_SECTIONS = (
    ("mistakes", "What went wrong most", mistakes.section),
    ("proposals", "Proposals", queue.proposals),
    ("receipts", "Receipts", receipts.section),
    ("audit", "Rules kept and broken", audit.section),
    ("tokens", "Tokens", tokens.section),
    ("findings", "Findings", queue.findings),
    ("sent", "What was sent", sent.section),
)
_FROM_SNO = ("sno", "From Sno", from_sno.section)


def html(data: ReportData) -> str:
    shown = (*_SECTIONS, _FROM_SNO) if data.from_sno else _SECTIONS
    links = [tag("a", title, href=f"#{name}") for name, title, _ in shown]
    sections = [tag("section", tag("h2", title), view(data), id=name) for name, title, view in shown]
    footer = f"Written {minute(data.now)}. This page quotes your sessions, so read it before you share it."
    body = tag(
        "body",
        tag("header", headline.title(data), tag("nav", links, aria_label="Sections")),
        tag("main", headline.figures(data), sections),
        tag("footer.note", footer),
    )
    style = _read_asset("page.css")
    digest = b64encode(sha256(style.encode()).digest()).decode()
    return Template(_read_asset("page.html")).substitute(
        mark=MARK, digest=digest, style=style, body=markup(body)
    )


def _read_asset(name: str) -> str:
    return Path(__file__).with_name(name).read_text("utf-8")
