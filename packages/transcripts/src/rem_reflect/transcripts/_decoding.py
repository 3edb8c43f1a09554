"""Decodes JSON as agents really write it, and the small values that every format has."""

import re
from datetime import UTC, datetime
from hashlib import blake2b
from typing import Annotated, TypeAlias, TypeVar

from msgspec import DecodeError, Meta, Raw, Struct, ValidationError
from msgspec.json import Decoder

T = TypeVar("T")
Json: TypeAlias = bytes | memoryview | Raw | str
Stamp: TypeAlias = str | float | None
# The bounds keep sums of these inside a database's 64-bit integers.
Count: TypeAlias = Annotated[int, Meta(ge=0, le=2**40)]
Code: TypeAlias = Annotated[int, Meta(ge=-(2**40), le=2**40)]

UNREADABLE = (DecodeError, UnicodeDecodeError, RecursionError)
ABSENT = Raw(b"null")

_MAX_DEPTH = 32
_YEAR_3000 = 32_503_680_000
_OBJECT = Decoder(dict[str, object])
_ESCAPE = re.compile(r"(?i)\\\\|\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}|(\\ud[89a-f][0-9a-f]{2})")


def decode(decoder: Decoder[T], data: Json) -> T:
    """Decodes, reading invalid UTF-8 and lone surrogates as U+FFFD. Raises one of UNREADABLE."""
    try:
        return decoder.decode(data)
    except ValidationError:
        raise
    except (DecodeError, UnicodeDecodeError):
        text = data if isinstance(data, str) else bytes(data).decode("utf-8-sig", "replace")
        return decoder.decode(_ESCAPE.sub(lambda found: "\ufffd" if found[1] else found[0], text))


def try_decode(decoder: Decoder[T], data: Json) -> T | None:
    """Like `decode`, but returns None on failure. It is for parts that a record can do without."""
    if data is ABSENT:
        return None
    try:
        return decode(decoder, data)
    except UNREADABLE:
        return None


class _Part(Struct, gc=False):
    text: str | None = None


_CONTENT: Decoder[str | _Part | list[_Part | str] | None] = Decoder(str | _Part | list[_Part | str] | None)


def texts_of(content: Raw) -> list[str]:
    """The texts of a string, a block or a list of blocks."""
    parts = try_decode(_CONTENT, content) or []
    if isinstance(parts, str):
        return [parts]
    blocks = parts if isinstance(parts, list) else [parts]
    return [text for part in blocks if (text := part if isinstance(part, str) else part.text) is not None]


def text_of(content: Raw) -> str:
    return "\n".join(texts_of(content))


def arguments(data: Json) -> dict[str, object] | None:
    """A tool's input, or None if it is not an object. Deep nesting is cut off, so that recursion is safe."""
    given = try_decode(_OBJECT, data)
    return None if given is None else {key: _pruned(value, _MAX_DEPTH) for key, value in given.items()}


def _pruned(value: object, depth: int) -> object:
    if isinstance(value, dict):
        return {key: _pruned(item, depth - 1) for key, item in value.items()} if depth else None
    if isinstance(value, list):
        return [_pruned(item, depth - 1) for item in value] if depth else None
    return value


def seconds(stamp: Stamp) -> float | None:
    """Unix seconds from ISO 8601 (UTC unless it says otherwise), seconds or milliseconds."""
    if isinstance(stamp, str):
        try:
            moment = datetime.fromisoformat(stamp)
        except ValueError:
            return None
        at = (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp()
    elif stamp is None:
        return None
    else:
        at = stamp / 1000 if stamp > _YEAR_3000 else stamp
    return at if 0 <= at < _YEAR_3000 else None


def digest(text: str) -> str:
    """A short hash, used in place of text in keys and in a reader's memory, which must hold no text."""
    return blake2b(text.encode(), digest_size=6).hexdigest()


def remember(recent: dict[str, T], key: str, value: T, limit: int) -> None:
    """Adds an entry and forgets the oldest, so that a reader's memory stays small."""
    recent[key] = value
    if len(recent) > limit:
        del recent[next(iter(recent))]
