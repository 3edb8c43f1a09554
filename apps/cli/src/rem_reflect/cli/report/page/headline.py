"""The top of the page: the period, the main figures, and what they leave out."""

from collections import Counter

from ...terminal import count
from .elements import Content, Element, tag
from .facts import Facts
from .parts import NOT_RECORDED, day, minute, prose

_GAPS = 8


def title(facts: Facts) -> Content:
    period = f"Since {day(facts.since)}" if facts.since else "All collected history"
    ran = f"last run {minute(facts.last_run.started_at)}" if facts.last_run else "no run yet"
    return [
        tag("p.brand", "rem-reflect"),
        tag("h1", "What your agents keep getting wrong"),
        tag("p.note", f"{period} · {ran}"),
    ]


def figures(facts: Facts) -> Content:
    sessions = sum(each.sessions for each in facts.agents.values())
    prompts = sum(each.owner_prompts for each in facts.agents.values())
    waiting = f"{facts.proposals.total + facts.findings.total:,}"
    tiles = [
        _tile(
            "Sessions", f"{sessions:,}", f"{count(prompts, 'prompt')}, {count(len(facts.agents), 'agent')}"
        ),
        _failures(facts),
        _tile("Waiting for you", waiting, f"including {count(facts.findings.total, 'finding')}"),
        _working(facts),
    ]
    gaps = [tag("li", prose(each)) for each in facts.gaps[:_GAPS]]
    caveat = tag("aside", tag("strong", "What these figures leave out"), tag("ul", gaps))
    return [tag("dl.tiles", tiles), caveat if gaps else None]


def _failures(facts: Facts) -> Element:
    known = [each for each in facts.agents.values() if each.failed_tool_calls is not None]
    if not known:
        return _tile("Failed calls", "–", NOT_RECORDED if facts.agents else "no session to count")
    failed, calls = sum(each.failed_tool_calls or 0 for each in known), sum(a.tool_calls for a in known)
    share = f"{failed / calls:.1%} of {count(calls, 'call')}" if calls else "no call was made"
    return _tile("Failed calls", f"{failed:,}", share + " with a result" * (len(known) < len(facts.agents)))


def _working(facts: Facts) -> Element:
    if not facts.receipts:
        return _tile("Lessons working", "–", "none accepted yet")
    verdicts = Counter(each.receipt.verdict for each in facts.receipts)
    failing = verdicts["not-working"]
    unknown = len(facts.receipts) - verdicts["working"] - failing
    rest = [
        f"{number:,} {what}" for number, what in ((failing, "not working"), (unknown, "unknown")) if number
    ]
    shown = f"{verdicts['working']:,} of {len(facts.receipts):,}"
    return _tile("Lessons working", shown, ", ".join(rest) or "all that you accepted")


def _tile(name: str, figure: str, detail: str) -> Element:
    return tag("div", tag("dt", name), tag("dd.figure", figure), tag("dd.note", detail))
