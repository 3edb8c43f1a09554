"""Pieces that several sections use."""

import re
from collections.abc import Sequence
from datetime import date

from ...verdicts.proposal_json import instant
from .elements import Content, Element, cut, tag
from .report_data import ReportData

NOT_RECORDED = "not recorded"

# Text that was cut short may end inside its backticks.
_CODE = re.compile("`([^`]+)(?:`|(?<=…)$)")
_UNITS = ("", "k", "M", "B", "T")


def prose(text: str) -> Content:
    """The text, with words between backticks set as code. Nothing else is interpreted."""
    return [tag("code", piece) if n % 2 else piece for n, piece in enumerate(_CODE.split(cut(text)))]


def note(text: str) -> Element:
    return tag("p.note", prose(text))


def more(number: int, command: str) -> Content:
    """A note of how many rows are not shown and the command that lists them, or None if all are shown."""
    return note(f"{number:,} more: `rem-reflect {command}`") if number > 0 else None


def empty(title: str, text: str) -> Element:
    return tag("p.empty", tag("strong", title), " ", prose(text))


def nothing_to_read(data: ReportData) -> Element | None:
    """A message that says why there are no sessions to report on, or None if there are some."""
    if data.agents:
        return None
    if data.stored_sessions and data.since:
        return empty("No session in this period.", "For older ones: `rem-reflect report --since all`")
    if data.last_run:
        return empty("Could not look.", "No session was read. `rem-reflect run` says where it searched.")
    return empty("Not looked yet.", "`rem-reflect run` reads your agents' sessions.")


def table(caption: str, headings: Sequence[str], rows: Sequence[Sequence[object]]) -> Element:
    """A table with its numbers aligned right. None is shown as a figure that was not recorded."""
    columns = zip(*rows, strict=True)
    kinds = [".number" if all(map(_is_figure, column)) else "" for column in columns]
    head = [tag(f"th{kind}", name, scope="col") for kind, name in zip(kinds, headings, strict=True)]
    body = [tag("tr", [tag(f"td{k}", _cell(v)) for k, v in zip(kinds, row, strict=True)]) for row in rows]
    whole = tag("table", tag("thead", tag("tr", head)), tag("tbody", body))
    return tag("div.table", whole, role="region", aria_label=caption, tabindex=0)


def short(number: float) -> str:
    """The number to three digits with a unit, such as 1.23M."""
    power = next((n for n in range(len(_UNITS)) if number < 999.5 * 1000**n), len(_UNITS) - 1)
    return f"{number / 1000**power:.3g}{_UNITS[power]}"


def day(when: date | float) -> str:
    local = when if isinstance(when, date) else instant(when).astimezone()
    return f"{local.day} {local:%b %Y}"


def minute(seconds: float) -> str:
    return f"{day(seconds)}, {instant(seconds).astimezone():%H:%M}"


def _is_figure(value: object) -> bool:
    return value is None or isinstance(value, int | float)


def _cell(value: object) -> Content:
    match value:
        case None:
            return tag("span.absent", NOT_RECORDED)
        case bool():
            return "yes" if value else "no"
        case int():
            return f"{value:,}"
        case float():
            return f"{value:,.1f}" if abs(value) >= 1 else f"{value:.2g}"
        case list():
            return cut(", ".join(map(str, value)), 160)
    return cut(str(value), 160)
