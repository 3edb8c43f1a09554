"""A statistic as tables, printed for a terminal or as JSON."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime

from msgspec import Struct

from .. import terminal

Row = Mapping[str, object]

_MAX_CELL_WIDTH = 60
_TIME_FIELDS = frozenset({"at", "first_at", "last_at", "modified_at"})


class Table(Struct, frozen=True):
    key: str
    """Its name in the JSON; "" for a table that only a terminal shows."""
    title: str
    columns: str
    """The fields that a terminal shows, with spaces between. JSON has them all."""
    rows: Sequence[Row]


class Statistic(Struct, frozen=True):
    tables: Sequence[Table]
    whole: Mapping[str, object] = {}
    """Values that the JSON has in full, whatever the limit. Each replaces a table with the same key."""
    notes: Sequence[str] = ()


def print_json(statistic: Statistic, limit: int | None) -> None:
    listed = [table for table in statistic.tables if table.key and table.key not in statistic.whole]
    tables = {
        table.key: [
            {name: _with_time_converted(name, row[name]) for name in row} for row in table.rows[:limit]
        ]
        for table in listed
    }
    omitted = {table.key: len(table.rows) - len(tables[table.key]) for table in listed}
    terminal.print_json({**statistic.whole, **tables, "omitted": {k: n for k, n in omitted.items() if n}})


def print_text(statistic: Statistic, limit: int | None) -> None:
    for number, table in enumerate(statistic.tables):
        gap = "\n" if number else ""
        terminal.say((gap + table.title, "bold cyan"))
        columns, shown = table.columns.split(), table.rows[:limit]
        headings = [
            name.replace("_pct", " %").replace("subagent_", "sub ").replace("_", " ") for name in columns
        ]
        terminal.table(headings, [[_cell(name, row[name]) for name in columns] for row in shown])
        if more := len(table.rows) - len(shown):
            terminal.say((f"…and {more:,} more; --limit 0 shows all.", "dim"))
    if statistic.notes:
        terminal.say("\n" + "\n".join(statistic.notes))


def _with_time_converted(name: str, value: object) -> object:
    if name not in _TIME_FIELDS or not isinstance(value, int | float):
        return value
    try:
        return datetime.fromtimestamp(int(value), UTC)
    except (ValueError, OverflowError, OSError):
        return None


def _cell(name: str, value: object) -> object:
    value = _with_time_converted(name, value)
    if isinstance(value, datetime):
        return f"{value.astimezone():%Y-%m-%d %H:%M}"
    if isinstance(value, tuple):
        value = ", ".join(value)
    if isinstance(value, str) and len(value) > _MAX_CELL_WIDTH:
        return f"{value[: _MAX_CELL_WIDTH // 3]}…{value[1 - _MAX_CELL_WIDTH * 2 // 3 :]}"
    return value
