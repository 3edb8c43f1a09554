"""What went wrong most: the mistakes that came back, and the tools that failed."""

from ...terminal import count
from ...verdicts.proposal_text import lead
from . import charts
from .elements import Content, Element, cut, tag
from .facts import Facts
from .parts import empty, more, note, nothing_to_read, prose

_SHOWN = 7


def section(facts: Facts) -> Content:
    return nothing_to_read(facts) or tag(
        "div.pair",
        tag("div.card", tag("h3", "Mistakes that came back"), _repeated(facts)),
        tag("div.card", tag("h3", "Tools that failed"), _failed(facts)),
    )


def _repeated(facts: Facts) -> Content:
    if not facts.mistakes:
        if not facts.last_run:
            return empty("Not looked yet.", "`rem-reflect run` searches the sessions for them.")
        return empty("Found none.", "No lesson so far cites two sessions of this period.")
    rows = [
        _row(
            [tag("span.lead", prose(cut(lead(each.lesson), 100))), prose(cut(each.lesson.advice, 220))],
            count(each.sessions, "session"),
            each.sessions / facts.mistakes[0].sessions,
        )
        for each in facts.mistakes[:_SHOWN]
    ]
    return [tag("ol.ranked", rows), more(len(facts.mistakes) - _SHOWN, "queue --status all")]


def _failed(facts: Facts) -> Content:
    blind = [agent for agent, totals in facts.agents.items() if totals.failed_tool_calls is None]
    unknown = f"Results of calls are not recorded by {', '.join(blind)}."
    if len(blind) == len(facts.agents):
        return empty("Could not look.", unknown)
    failing = sorted(
        ((each.failed, each.calls, *key) for key, each in facts.tools.items() if each.failed), reverse=True
    )
    rows = [
        _row(
            [tag("span.lead", agent), cut(tool, 80)],
            f"{failed:,} of {calls:,}",
            failed / failing[0][0],
        )
        for failed, calls, agent, tool in failing[:_SHOWN]
    ]
    return [
        tag("ol.ranked.failures", rows) if rows else empty("Found none.", "No recorded call failed."),
        more(len(failing) - _SHOWN, "stats tools"),
        note(unknown) if blind else None,
    ]


def _row(label: Content, figure: str, share: float) -> Element:
    return tag("li", tag("span", label), tag("span.number", figure), charts.bar(share))
