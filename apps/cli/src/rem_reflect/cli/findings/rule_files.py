"""The text that a rule puts into Claude Code's files, and taking only that text out again."""

import json
import re
from collections.abc import Collection
from pathlib import Path

from msgspec import Struct

from rem_reflect import reminders

from .. import rule_places

_CODE_OR_IMPORT = re.compile(r"(?<!`)(`++)[^`]++\1(?!`)|(?<![\w.])(@[^\s`]+)")


class Piece(Struct, frozen=True):
    """A line of a file, or the whole of it."""

    path: Path
    text: str
    mark: str | None = None
    """What tells the line from the others, even once the owner has reworded it."""


def pieces(rule_id: str, title: str, advice: str, place: Path, *, is_memory: bool) -> list[Piece]:
    """`place` is learned-rules.md or a memory folder."""
    title, advice = _inert(title), _inert(advice)
    if not is_memory:
        mark = f"<!-- {rule_id} -->"
        return [Piece(place, f"- {title}: {advice} {mark}", mark)]
    name = "rule-" + re.sub(r"[^a-z0-9]+", "-", rule_id.lower().removeprefix("r-"))
    memory = (
        f"---\nname: {name}\ndescription: {json.dumps(title, ensure_ascii=False)}\ntype: feedback\n---\n\n"
        f"{title}: {advice}\n\n"
        f"**Why:** it kept going wrong in this project. `rem-reflect show {rule_id}` has the evidence.\n"
    )
    label, mark = re.sub(r"[\[\]]", "", title), f"({name}.md)"
    return [
        Piece(place / f"{name}.md", memory),
        Piece(place / rule_places.INDEX, f"- [{label}]{mark} — {advice}", mark),
    ]


def is_edited(content: bytes | None, piece: Piece, ours: Collection[str]) -> bool:
    """Whether the piece is there in words that are the owner's."""
    if content is None:
        return False
    lines = reminders.lines_in(content)
    if piece.mark is None:
        return all(lines != text.splitlines() for text in ours)
    return any(piece.mark in line and line not in ours for line in lines)


def with_piece(content: bytes | None, piece: Piece) -> bytes | None:
    if piece.mark is None:
        return piece.text.encode() if content is None else content
    if piece.text in reminders.lines_in(content or b""):
        return content
    return reminders.with_line(content or b"", piece.text)


def without_piece(content: bytes | None, piece: Piece) -> bytes | None:
    if content is None or piece.mark is None:
        return None
    rest = reminders.without_line(content, piece.text)
    return rest if rest or not content or piece.path.is_symlink() else None


def _inert(text: str) -> str:
    """Outside code, Claude Code reads `@path` as an order to load that file, and hides a comment."""
    line = " ".join(text.split()).replace("<!--", "<! --")
    return _CODE_OR_IMPORT.sub(lambda found: f"`{found[2]}`" if found[2] else found[0], line)
