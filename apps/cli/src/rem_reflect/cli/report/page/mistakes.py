"""What went wrong most: the mistakes that came back, and the tools that failed."""

from ...terminal import count
from ...verdicts.proposal_text import lead
from . import charts
from .elements import Content, Element, cut, tag
from .parts import empty, more, note, nothing_to_read, prose
from .report_data import ReportData

_MAX_ROWS = 7


def section(data: ReportData) -> Content:
    return nothing_to_read(data) or tag(
        "div.pair",
        tag("div.card", tag("h3", "Mistakes that came back"), _repeated(data)),
        tag("div.card", tag("h3", "Tools that failed"), _failed(data)),
    )


def _repeated(data: ReportData) -> Content:
    if not data.mistakes:
        if not data.last_run:
            return empty("Not looked yet.", "`rem-reflect run` searches the sessions for them.")
        return empty("Found none.", "No lesson so far cites two sessions of this period.")
    rows = [
        _row(
            [tag("span.lead", prose(cut(lead(each.lesson), 100))), prose(cut(each.lesson.advice, 220))],
            count(each.sessions, "session"),
            each.sessions / data.mistakes[0].sessions,
        )
        for each in data.mistakes[:_MAX_ROWS]
    ]
    return [tag("ol.ranked.repeats", rows), more(len(data.mistakes) - _MAX_ROWS, "queue --status all")]


def _failed(data: ReportData) -> Content:
    without_results = [agent for agent, totals in data.agents.items() if totals.failed_tool_calls is None]
    unknown = f"Results of calls are not recorded by {', '.join(without_results)}."
    if len(without_results) == len(data.agents):
        return empty("Could not look.", unknown)
    failing = sorted(
        ((each.failed, each.calls, *key) for key, each in data.tools.items() if each.failed), reverse=True
    )
    rows = [
        _row(
            [tag("span.lead", agent), cut(tool, 80)],
            f"{failed:,} of {calls:,}",
            failed / failing[0][0],
        )
        for failed, calls, agent, tool in failing[:_MAX_ROWS]
    ]
    return [
        tag("ol.ranked.failures", rows) if rows else empty("Found none.", "No recorded call failed."),
        more(len(failing) - _MAX_ROWS, "stats tools"),
        note(unknown) if without_results else None,
    ]


def _row(label: Content, figure: str, share: float) -> Element:
    return tag("li", tag("span", label), tag("span.number", figure), charts.bar(share))
