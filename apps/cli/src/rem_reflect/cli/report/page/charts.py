"""SVG charts. Widths are percentages and labels are HTML, so that text keeps its size on a phone.

A chart either has a label that says what it shows, or is hidden because the text beside it does.
"""

from collections.abc import Sequence

from msgspec import Struct

from rem_reflect.receipts import Tally

from .elements import Element, tag

_HEIGHT = 120
_MIN_COLUMNS = 14


class Column(Struct, frozen=True):
    label: str
    lower: int
    upper: int


def bar(share: float) -> Element:
    filled = tag("rect.fill", width=_percent(share), height="100%", rx=3)
    return tag("svg.bar", _track(), filled, aria_hidden="true")


def rate(tally: Tally, label: str) -> Element:
    """A bar for the share of sessions that made the mistake, with a line for its confidence interval."""
    low, high = map(_percent, tally.interval)
    filled = tag("rect.fill", width=_percent(tally.repeats / tally.sessions), height="100%", rx=3)
    whisker = [
        tag("line", x1=low, x2=high, y1="50%", y2="50%"),
        *(tag("line", x1=x, x2=x, y1="22%", y2="78%") for x in (low, high)),
    ]
    return tag("svg.rate", tag("title", label), _track(), filled, whisker, role="img", aria_label=label)


def columns(days: Sequence[Column], top: int, label: str) -> Element:
    """A stacked column for each day. `top` is the value at the top of the scale."""
    step, drawn = 1 / max(len(days), 1), []
    width = min(step, 1 / _MIN_COLUMNS) * 0.76
    for number, each in enumerate(days):
        if not each.lower + each.upper:
            continue
        x, wide = _percent((number + 0.5) * step - width / 2), _percent(width)
        # A day with any use at all stays visible.
        whole, lower = max(1, _HEIGHT * (each.lower + each.upper) / top), _HEIGHT * each.lower / top
        shapes = [
            tag(f"rect.{name}", x=x, width=wide, y=f"{_HEIGHT - start:.1f}", height=f"{height:.1f}")
            for name, start, height in (("upper", whole, whole - lower), ("lower", lower, lower))
        ]
        drawn.append(tag("g", tag("title", each.label), shapes))
    grid = [tag("line", x1=0, x2="100%", y1=y, y2=y) for y in (0, _HEIGHT // 2, _HEIGHT)]
    return tag("svg.columns", grid, drawn, height=_HEIGHT, role="img", aria_label=label)


def _track() -> Element:
    return tag("rect.track", width="100%", height="100%", rx=3)


def _percent(share: float) -> str:
    return f"{100 * share:.2f}%"
