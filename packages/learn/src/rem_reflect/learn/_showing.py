"""How history is written into a dossier: fenced, on one line, and clipped to the room that there is."""

import re
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from functools import lru_cache
from hashlib import sha256

from msgspec import Struct

from rem_reflect.quotes import visible_text

from ._model import EntryKind, Occurrence

TITLE = "rem-reflect dossier"
_TAG = re.compile(r"\[([PFI]\d+)\]")
_OURS = re.compile(rf'{TITLE} D-[0-9a-f]{{6}}|dossier\\?"\s*:\s*\\?"D-[0-9a-f]|\[[PFI]\d+\] [^«\n]{{0,80}}«')
_LAST_SECOND = 253_402_214_400


class Detail(Struct, frozen=True):
    """How many bytes each kind of text gets. Bytes follow tokens more closely than characters do."""

    owner: int
    pasted: int
    answered: int
    """The agent's words before a reply that is too short to stand alone."""
    said: int
    """The agent's words before any other message."""
    did: int
    call: int


# The owner's words are the last to give way.
DETAILS = (
    Detail(owner=2000, pasted=400, answered=500, said=320, did=110, call=260),
    Detail(owner=1200, pasted=240, answered=320, said=180, did=80, call=220),
    Detail(owner=900, pasted=160, answered=220, said=100, did=60, call=180),
    Detail(owner=600, pasted=120, answered=140, said=0, did=44, call=140),
    Detail(owner=480, pasted=90, answered=100, said=0, did=0, call=120),
    Detail(owner=360, pasted=70, answered=70, said=0, did=0, call=100),
    Detail(owner=270, pasted=60, answered=60, said=0, did=0, call=80),
    Detail(owner=220, pasted=40, answered=50, said=0, did=0, call=64),
)


class Item(Struct, frozen=True):
    """An entry that has no tag yet."""

    kind: EntryKind
    occurrences: tuple[Occurrence, ...]
    show: Callable[[Detail], str]
    key: str
    """It changes when the entry occurs again, which makes the entry new again."""
    minor: bool = False
    """It is shown only where there is room to spare, and is never a reason to ask a model."""


def make_item(
    kind: EntryKind, occurrences: Sequence[Occurrence], show: Callable[[Detail], str], *, minor: bool = False
) -> Item:
    last = max(occurrences, key=lambda one: (one.at, one.session, one.line))
    if kind == "instruction":
        place = f"{last.file} {last.spans[0].text}"
    else:
        place = f"{last.agent} {last.session} {last.file.rpartition('/')[2]} {last.line} {last.at}"
    return Item(kind, tuple(occurrences), show, digest(f"{kind} {place}")[:16], minor)


def digest(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()


def is_ours(text: str) -> bool:
    """Whether the text holds a dossier, a part of one, or an answer to one."""
    return ("dossier" in text or "«" in text) and _OURS.search(text) is not None


@lru_cache(maxsize=8192)
def flat(text: str) -> str:
    """The text on one line, without anything that would read as a fence or a tag."""
    line = " ".join(visible_text(text).split()).replace("«", "‹").replace("»", "›")
    return _TAG.sub(r"(\1)", line)


def fenced(label: str, text: str, room: int, *, head: float = 0.65) -> str:
    """`label«text»`, or "" without text or room. Of a longer text, `head` is the share kept from its start."""
    raw = flat(text).encode() if room else b""
    if len(raw) > room:
        before = int(room * head)
        start = raw[:before].decode(errors="ignore")
        end = raw[len(raw) - (room - before) :].decode(errors="ignore")
        return f"{label}«{f'{start} … {end}'.strip()}»"
    return f"{label}«{raw.decode()}»" if raw else ""


def joined(*parts: str) -> str:
    return " ".join(filter(None, parts))


def day(at: float) -> str:
    return f"{datetime.fromtimestamp(at, UTC):%Y-%m-%d}" if 0 < at < _LAST_SECOND else "undated"


def how_often(times: int, sessions: int) -> str:
    """As in "(14x, 9 sessions)"; nothing for a single occurrence."""
    if times == 1:
        return ""
    return f"({times}x, {sessions} sessions)" if sessions > 1 else f"({times}x)"
