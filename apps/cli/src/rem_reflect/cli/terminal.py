"""Printing. Text from a transcript stays text: it is never read as markup or as escape codes."""

import io
import os
import re
import sys
import textwrap
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING, NoReturn

import msgspec

if TYPE_CHECKING:
    from rich.console import Console

Part = str | tuple[str, str]
"""Plain text, or text with a Rich style."""

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def prepare() -> None:
    """A console that cannot show a character gets a question mark, not a crash."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


def can_ask() -> bool:
    return bool(sys.stdin and sys.stdin.isatty())


def is_interactive() -> bool:
    return can_ask() and bool(sys.stdout and sys.stdout.isatty())


def harmless(text: str) -> str:
    return _CONTROLS.sub("\ufffd", text.replace("\r\n", "\n"))


def say(*parts: Part, indent: int = 0) -> None:
    """One line. On a terminal an indented line is wrapped under itself."""
    pieces = [(harmless(p), "") if isinstance(p, str) else (harmless(p[0]), p[1]) for p in parts]
    if not (sys.stdout and sys.stdout.isatty()):
        _write(textwrap.indent("".join(text for text, _ in pieces), " " * indent) + "\n")
        return
    from rich.text import Text

    text, console = Text.assemble(*pieces), _console()
    for line in text.wrap(console, max(20, console.width - indent)) if indent else [text]:
        line.rstrip()
        console.print(Text(" " * indent) + line, soft_wrap=True)


def table(headings: Sequence[str], rows: Sequence[Sequence[object]], indent: int = 0) -> None:
    """Numbers go right, and a figure that was not recorded shows as a dash."""
    from rich.cells import cell_len

    if not rows:
        say(("(none)", "dim"))
        return
    cells = [list(headings), *([cell(value) for value in row] for row in rows)]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    numeric = [
        all(v is None or isinstance(v, int | float) for v in column) for column in zip(*rows, strict=True)
    ]
    for number, row in enumerate(cells):
        gaps = (" " * (width - cell_len(text)) for text, width in zip(row, widths, strict=True))
        padded = (
            gap + text if right else text + gap for text, gap, right in zip(row, gaps, numeric, strict=True)
        )
        say((" " * indent + "  ".join(padded).rstrip(), "" if number else "bold"))


def print_json(value: object) -> None:
    text = msgspec.json.format(msgspec.json.encode(value), indent=2).decode()
    if (getattr(sys.stdout, "encoding", None) or "").lower() != "utf-8":
        import json

        text = json.dumps(json.loads(text), indent=2)
    _write(_CONTROLS.sub(lambda found: f"\\u{ord(found[0]):04x}", text) + "\n")


def warn(message: str) -> None:
    print(harmless(message), file=sys.stderr)


def fail(message: str) -> NoReturn:
    warn(f"rem-reflect: {message}")
    raise SystemExit(1)


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


@contextmanager
def progress(label: str) -> Iterator[Callable[[int, int], None]]:
    """Gives a function that takes the amount done and the total. The bar shows only on a terminal."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield lambda done, total: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def cell(value: object) -> str:
    if value is None:
        return "-"
    if isinstance(value, int | float):
        return f"{value:,}" if isinstance(value, int) else f"{value:,.1f}"
    return harmless(" ".join(str(value).split()))


def _write(text: str) -> None:
    """A scheduler may close our output early; the work goes on."""
    try:
        print(text, end="", flush=True)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@cache
def _console() -> "Console":
    from rich.console import Console

    return Console(highlight=False)
