"""Our own format: a header line, then one record on each line. A new type of record is a row of `_TYPES`."""

import json
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace
from returns.result import Failure, Result, Success

from rem_reflect.proposals import Refusal

from . import _cleaning
from ._records import Item, Link, Page, Pinned, Record, Remembered

VERSION = 1
_TYPES: dict[str, tuple[type, Callable[[Any], Record]]] = {
    "proposal": (Item, _cleaning.item),
    "page": (Page, _cleaning.page),
    "memory": (Remembered, _cleaning.remembered),
    "slot": (Pinned, _cleaning.pinned),
    "link": (Link, _cleaning.link),
}


class _Header(Struct, tag="rem-reflect-export"):
    version: int


class _Typed(Struct):
    type: str


class Reading(Struct, frozen=True):
    records: list[Record]
    skipped: list[str]
    """Each unusable line's number and what is wrong with it; not its text, which may hold a secret."""
    unknown: dict[str, int] = {}
    """Counts of the types of record that this version does not know."""


def write(records: Iterable[Record]) -> bytes:
    lines = [
        replace(r, proposal=_cleaning.portable(r.proposal)) if isinstance(r, Item) else r for r in records
    ]
    return msgspec.json.Encoder().encode_lines([_Header(VERSION), *lines])


def read(content: bytes) -> Result[Reading, Refusal]:
    """The records of an export, or of several that were joined end to end."""
    records: list[Record] = []
    skipped: list[str] = []
    unknown: Counter[str] = Counter()
    has_header = False
    # Windows PowerShell's `>` saves UTF-16. UTF-8 is decoded by line, so that a bad line is named.
    if not (encoding := json.detect_encoding(content)).startswith("utf-8"):
        content = content.decode(encoding, "replace").encode()
    for number, raw in enumerate(content.splitlines(), 1):
        try:
            line = raw.decode("utf-8-sig")
            if not line.strip():
                continue
            name = msgspec.json.decode(line, type=_Typed).type
            if name == _Header.__struct_config__.tag:
                if (version := msgspec.json.decode(line, type=_Header).version) > VERSION:
                    return Failure(_too_new(version))
                has_header = True
            elif name in _TYPES:
                shape, clean = _TYPES[name]
                records.append(clean(msgspec.json.decode(line, type=shape)))
            else:
                unknown[_cleaning.identifier(name)] += 1
        except (ValueError, msgspec.DecodeError, RecursionError) as error:
            skipped.append(f"line {number}: {_cleaning.reason(error)}")
        if not has_header:
            break
    if not has_header:
        return Failure(Refusal("This is not a file that `rem-reflect export` wrote: it has no header line."))
    return Success(Reading(records, skipped, dict(unknown)))


def _too_new(version: int) -> Refusal:
    return Refusal(
        f"This export has format version {version}, and this rem-reflect reads up to {VERSION}. "
        "Upgrade rem-reflect. Nothing was imported."
    )
