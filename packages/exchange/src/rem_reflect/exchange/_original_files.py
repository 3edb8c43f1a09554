"""The files of Sno's rem-reflect, as rows in which any field may be missing or of another type."""

import re
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime
from typing import Any, TypeVar

import msgspec

from ._cleaning import LATEST, reason

_T = TypeVar("_T")
_RUN = re.compile(r"(\d{4})(\d\d)(\d\d)-(\d\d)(\d\d)")
_BROKEN = (ValueError, msgspec.DecodeError, RecursionError)


class Row:
    def __init__(self, fields: object, where: str = "") -> None:
        self.fields: dict[str, Any] = fields if isinstance(fields, dict) else {}
        self.where = where

    def text(self, *names: str) -> str:
        """The first of these fields that holds text."""
        return next((v for v in map(self.fields.get, names) if isinstance(v, str) and v.strip()), "")

    def number(self, name: str) -> int:
        value = self.fields.get(name)
        return value if isinstance(value, int) and 0 <= value < 2**53 else 0

    def row(self, name: str) -> "Row":
        return Row(self.fields.get(name))

    def rows(self, name: str) -> list["Row"]:
        return [Row(each) for each in self._list(name) if isinstance(each, dict)]

    def texts(self, name: str) -> list[str]:
        return [each for each in self._list(name) if isinstance(each, str)]

    def time(self, *names: str) -> float:
        """The first of these that is a time, an ISO date or a run id; else 0."""
        return next(filter(None, (_time(self.fields.get(name)) for name in names)), 0.0)

    def _list(self, name: str) -> list[object]:
        value = self.fields.get(name)
        return value if isinstance(value, list) else []


class Files:
    """`lines` gives a file's lines by its path in the store, and none where it is absent."""

    def __init__(self, paths: Iterable[str], lines: Callable[[str], Iterable[bytes]]) -> None:
        self.paths, self.lines = sorted(paths), lines
        self.skipped: list[str] = []

    def text(self, path: str) -> str:
        return b"".join(self.lines(path)).decode("utf-8-sig", "replace")

    def document(self, path: str) -> Row:
        text = self.text(path)
        return (self.attempt(path, parsed, text, path) if text.strip() else None) or Row(None, path)

    def ledger(self, path: str) -> Iterator[Row]:
        for number, line in enumerate(self.lines(path), 1):
            where = f"{path} line {number}"
            if line.strip() and (row := self.attempt(where, parsed, line, where)):
                yield row

    def attempt(self, where: str, make: Callable[..., _T], *arguments: object) -> _T | None:
        """`make(*arguments)`, or None if the input is broken. The reason is added to `skipped`."""
        try:
            return make(*arguments)
        except _BROKEN as error:
            self.skipped.append(f"{where}: {reason(error)}")
            return None


def parsed(text: bytes | str, where: str = "") -> Row:
    if isinstance(text, bytes):
        text = text.decode("utf-8-sig")
    return Row(msgspec.json.decode(text, type=dict), where)


def parsed_or_empty(text: bytes) -> Row:
    try:
        return parsed(text)
    except _BROKEN:
        return Row(None)


def _time(value: object) -> float:
    """Seconds since 1970, or 0 if `value` is not a time.

    A run id is in local time. It is read as UTC, which is close enough for ordering.
    """
    if isinstance(value, str):
        run = _RUN.match(value)
        try:
            moment = datetime.fromisoformat("{}-{}-{}T{}:{}".format(*run.groups()) if run else value)
        except ValueError:
            return 0.0
        value = moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    elif isinstance(value, int | float) and LATEST < value < LATEST * 1000:
        value /= 1000
    return float(value) if isinstance(value, int | float) and 0 < value < LATEST else 0.0
