"""The top of the page: the period, the main figures, and what they leave out."""

from collections import Counter

from ...terminal import count
from .elements import Content, Element, tag
from .parts import NOT_RECORDED, day, minute, prose
from .report_data import ReportData

_MAX_GAPS = 8


def title(data: ReportData) -> Content:
    period = f"Since {day(data.since)}" if data.since else "All collected history"
    ran = f"last run {minute(data.last_run.started_at)}" if data.last_run else "no run yet"
    return [
        tag("p.brand", "rem-reflect"),
        tag("h1", "What your agents keep getting wrong"),
        tag("p.note", f"{period} · {ran}"),
    ]


def figures(data: ReportData) -> Content:
    sessions = sum(each.sessions for each in data.agents.values())
    prompts = sum(each.owner_prompts for each in data.agents.values())
    waiting = f"{data.proposals.total + data.findings.total:,}"
    kinds = f"{count(data.proposals.total, 'proposal')}, {count(data.findings.total, 'finding')}"
    tiles = [
        _tile("Sessions", f"{sessions:,}", f"{count(prompts, 'prompt')}, {count(len(data.agents), 'agent')}"),
        _failures(data),
        _tile("Waiting for you", waiting, kinds),
        _working(data),
    ]
    gaps = [tag("li", prose(each)) for each in data.gaps[:_MAX_GAPS]]
    caveat = tag("aside", tag("strong", "What these figures leave out"), tag("ul", gaps))
    return [tag("dl.tiles", tiles), caveat if gaps else None]


def _failures(data: ReportData) -> Element:
    known = [each for each in data.agents.values() if each.failed_tool_calls is not None]
    if not known:
        return _tile("Failed calls", "–", NOT_RECORDED if data.agents else "no session to count")
    failed, calls = sum(each.failed_tool_calls or 0 for each in known), sum(a.tool_calls for a in known)
    share = f"{failed / calls:.1%} of {count(calls, 'call')}" if calls else "no call was made"
    if len(known) < len(data.agents):
        share += " with a result"
    return _tile("Failed calls", f"{failed:,}", share)


def _working(data: ReportData) -> Element:
    if not data.receipts:
        return _tile("Lessons working", "–", "none accepted yet")
    verdicts = Counter(each.receipt.verdict for each in data.receipts)
    failing = verdicts["not-working"]
    unknown = len(data.receipts) - verdicts["working"] - failing
    rest = [
        f"{number:,} {what}" for number, what in ((failing, "not working"), (unknown, "unknown")) if number
    ]
    shown = f"{verdicts['working']:,} of {len(data.receipts):,}"
    return _tile("Lessons working", shown, ", ".join(rest) or "all that you accepted")


def _tile(name: str, figure: str, detail: str) -> Element:
    return tag("div", tag("dt", name), tag("dd.figure", figure), tag("dd.note", detail))
