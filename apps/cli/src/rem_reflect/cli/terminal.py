"""Printing. Text from a transcript stays text: it is never read as markup or as escape codes."""

import io
import os
import re
import sys
import textwrap
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING, NoReturn

import msgspec

if TYPE_CHECKING:
    from rich.console import Console

Part = str | tuple[str, str]
"""Plain text, or text with a Rich style."""

_REDRAW_SECONDS = 0.1
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def prepare() -> None:
    """Makes the streams print a question mark for a character that they cannot encode."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


def can_ask() -> bool:
    return bool(sys.stdin and sys.stdin.isatty())


def is_interactive() -> bool:
    return can_ask() and bool(sys.stdout and sys.stdout.isatty())


def harmless(text: str) -> str:
    """The text with U+FFFD in place of each character that could control the terminal."""
    return _CONTROLS.sub("\ufffd", text.replace("\r\n", "\n"))


def say(*parts: Part, indent: int = 0) -> None:
    """Prints one line. On a terminal, an indented line keeps its indent when it wraps."""
    pieces = [(harmless(p), "") if isinstance(p, str) else (harmless(p[0]), p[1]) for p in parts]
    if not (sys.stdout and sys.stdout.isatty()):
        with _ignoring_closed_output():
            print(textwrap.indent("".join(text for text, _ in pieces), " " * indent), flush=True)
        return
    from rich.text import Text

    text, console = Text.assemble(*pieces), _console()
    for line in text.wrap(console, max(20, console.width - indent)) if indent else [text]:
        line.rstrip()
        console.print(Text(" " * indent) + line, soft_wrap=True)


def table(headings: Sequence[str], rows: Sequence[Sequence[object]], indent: int = 0) -> None:
    """Prints one line for each row, however long. Columns of numbers are aligned to the right."""
    if not rows:
        say(("(none)", "dim"))
        return
    columns = [
        _aligned(heading, values) for heading, values in zip(headings, zip(*rows, strict=True), strict=True)
    ]
    for number, line in enumerate(zip(*columns, strict=True)):
        say((" " * indent + "  ".join(line).rstrip(), "bold" if number == 0 else ""))


def _aligned(heading: str, values: Sequence[object]) -> list[str]:
    """A column's heading and cells, padded to one width. Rich's own tables are slow to load and to lay out."""
    from rich.cells import cell_len

    texts = [heading, *map(cell, values)]
    width = max(map(cell_len, texts))
    if all(value is None or isinstance(value, int | float) for value in values):
        return [" " * (width - cell_len(text)) + text for text in texts]
    return [text + " " * (width - cell_len(text)) for text in texts]


def print_json(value: object) -> None:
    """Prints UTF-8 whatever the console's encoding, with control characters escaped."""
    text = msgspec.json.format(msgspec.json.encode(value), indent=2).decode()
    escaped = _CONTROLS.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
    if sys.stdout:
        with _ignoring_closed_output():
            sys.stdout.buffer.write(f"{escaped}\n".encode())
            sys.stdout.buffer.flush()


def warn(message: str) -> None:
    print(harmless(message), file=sys.stderr)


def fail(message: str) -> NoReturn:
    warn(f"rem-reflect: {message}")
    raise SystemExit(1)


def count(number: int, noun: str) -> str:
    """The number with its noun, as in "1 lesson" or "2,000 lessons"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


@contextmanager
def progress(label: str, *, pulsing: bool = False) -> Iterator[Callable[[int, int], None]]:
    """Gives a function that takes the amount done and the total. The bar shows only on a terminal.

    A `pulsing` bar also moves between the calls. That takes a thread, beside which workers start slowly.
    """
    if not (sys.stderr and sys.stderr.isatty()):
        yield lambda done, total: None
        return
    from rich.console import Console
    from rich.progress import Progress

    bar = Progress(console=Console(stderr=True), transient=True, redirect_stdout=False, auto_refresh=pulsing)
    task, drawn_at = bar.add_task(label, total=None), 0.0

    def advance(done: int, total: int) -> None:
        nonlocal drawn_at
        bar.update(task, completed=done, total=total)
        if time.monotonic() - drawn_at >= _REDRAW_SECONDS:
            bar.refresh()
            drawn_at = time.monotonic()

    with bar:
        yield advance


def cell(value: object) -> str:
    """A value as a table shows it: on one line, and a dash if it was not recorded."""
    if value is None:
        return "-"
    if isinstance(value, int | float):
        return f"{value:,}" if isinstance(value, int) else f"{value:,.1f}"
    return harmless(" ".join(str(value).split()))


@contextmanager
def _ignoring_closed_output() -> Iterator[None]:
    """A scheduler may close our output early. The work goes on, and later output is discarded."""
    try:
        yield
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@cache
def _console() -> "Console":
    from rich.console import Console

    return Console(highlight=False)
