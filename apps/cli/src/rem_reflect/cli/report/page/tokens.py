"""Tokens by agent and day."""

from collections.abc import Mapping, Sequence
from datetime import date

from rem_reflect.store.summary import Tokens

from . import charts
from .elements import Content, Element, tag
from .parts import day, note, nothing_to_read, short, table
from .report_data import ReportData

_MAX_DAYS = 90
_HEADINGS = ("input", "cache write", "output", "cache read")


def section(data: ReportData) -> Content:
    if why := nothing_to_read(data):
        return why
    # Days in the future are left out, or one wrong clock would push every real day off the chart.
    latest = date.fromtimestamp(data.now).toordinal() + 1  # noqa: DTZ012 (the owner's own day)
    dated = [(d.agent, d.day, d.tokens) for d in data.days if d.day and d.day.toordinal() <= latest]
    used = sorted({when.toordinal() for _, when, _ in dated})
    recent = [number for number in used if number > used[-1] - _MAX_DAYS]
    span = [date.fromordinal(n) for n in range(recent[0], recent[-1] + 1)] if recent else []
    by_agent: dict[str, dict[date, Tokens]] = {}
    for agent, when, spent in dated:
        if when >= span[0]:
            by_agent.setdefault(agent, {})[when] = spent
    about = "Subagents are included. The bars leave out cache reads, and each agent has its own scale."
    if len(recent) < len(used):
        about += f" The charts show the last {_MAX_DAYS} days of use; the totals cover the whole period."
    return [
        note(about) if by_agent else None,
        tag("div.stack", [_chart(agent, by_agent[agent], span) for agent in sorted(by_agent)], _totals(data)),
    ]


def _chart(agent: str, spent: Mapping[date, Tokens], span: Sequence[date]) -> Element:
    columns = [_column(when, spent.get(when, Tokens(0, 0, 0, 0))) for when in span]
    peak = max(columns, key=lambda each: each.lower + each.upper)
    top = _rounded_up(peak.lower + peak.upper)
    label = f"Tokens a day for {agent}, {day(span[0])} to {day(span[-1])}. The most was on {peak.label}."
    ticks = dict.fromkeys([span[0], span[len(span) // 2], span[-1]])
    key = [tag("span.key.lower", "input and cache writes"), tag("span.key.upper", "output")]
    rows = [(day(when), *_figures(each)) for when, each in spent.items()]
    return tag(
        "div.card",
        tag("div.legend", tag("h3", agent), key),
        tag(
            "div.plot",
            tag("div.scale", [tag("span", short(n)) for n in (top, top / 2, 0)], aria_hidden="true"),
            charts.columns(columns, top, label),
            tag("div.dates", [tag("span", day(when)) for when in ticks], aria_hidden="true"),
        ),
        tag(
            "details.days", tag("summary", "As a table"), table(f"{agent} by day", ("day", *_HEADINGS), rows)
        ),
    )


def _column(when: date, spent: Tokens) -> charts.Column:
    given = spent.input + spent.cache_write
    return charts.Column(f"{day(when)}: {short(given)} in, {short(spent.output)} out", given, spent.output)


def _totals(data: ReportData) -> Element:
    rows: list[Sequence[object]] = []
    for agent, totals in data.agents.items():
        days = [_figures(each.tokens) for each in data.days if each.agent == agent]
        sums = [sum(column) for column in zip(*days, strict=True)] or [None] * len(_HEADINGS)
        rows.append((agent, totals.sessions, *sums))
    return tag("div.card", table("Tokens in all", ("agent", "sessions", *_HEADINGS), rows))


def _figures(spent: Tokens) -> tuple[int, ...]:
    return spent.input, spent.cache_write, spent.output, spent.cache_read


def _rounded_up(peak: int) -> int:
    """The next round number at or above `peak`, for the top of a chart's scale."""
    unit: int = 10 ** (len(str(peak)) - 1)
    return next(unit * n for n in (2, 3, 4, 5, 6, 8, 10) if unit * n >= peak)
