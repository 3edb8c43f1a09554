"""The text that a rule adds to Claude Code's files, and how to remove only that text again."""

import json
import re
from collections.abc import Collection

from msgspec import Struct

from ._own_line import lines_in, with_line, without_line

_CODE_OR_IMPORT = re.compile(r"(?<!`)(`++)[^`]++\1(?!`)|(?<![\w.])(@[^\s`]+)")


class RulePart(Struct, frozen=True):
    """One line of a file, or a whole file."""

    text: str
    marker: str | None = None
    """Text that identifies the line even after the owner has reworded it. None for a whole file."""


def rule_line(rule_id: str, title: str, advice: str) -> RulePart:
    """The rule as a line of learned-rules.md."""
    marker = f"<!-- {rule_id} -->"
    return RulePart(f"- {_escaped(title)}: {_escaped(advice)} {marker}", marker)


def rule_memory(rule_id: str, title: str, advice: str, *, index: str) -> dict[str, RulePart]:
    """The rule as a memory, by file name: a file of its own, and a line in the folder's `index`."""
    title, advice = _escaped(title), _escaped(advice)
    name = "rule-" + re.sub(r"[^a-z0-9]+", "-", rule_id.lower().removeprefix("r-"))
    memory = (
        f"---\nname: {name}\ndescription: {json.dumps(title, ensure_ascii=False)}\ntype: feedback\n---\n\n"
        f"{title}: {advice}\n\n"
        f"**Why:** it kept going wrong in this project. `rem-reflect show {rule_id}` has the evidence.\n"
    )
    label, marker = re.sub(r"[\[\]]", "", title), f"({name}.md)"
    return {f"{name}.md": RulePart(memory), index: RulePart(f"- [{label}]{marker} — {advice}", marker)}


def is_rule_reworded(content: bytes | None, part: RulePart, our_texts: Collection[str]) -> bool:
    """Whether the file has the part in words other than `our_texts`, which means that the owner edited it."""
    if content is None:
        return False
    lines = lines_in(content)
    if part.marker is None:
        return all(lines != text.splitlines() for text in our_texts)
    return any(part.marker in line and line not in our_texts for line in lines)


def with_rule(content: bytes | None, part: RulePart) -> bytes | None:
    """The file with the part in it once. `content` is None if there is no file yet."""
    if part.marker is None:
        return part.text.encode() if content is None else content
    if part.text in lines_in(content or b""):
        return content
    return with_line(content or b"", part.text)


def without_rule(content: bytes | None, part: RulePart, *, keep_if_emptied: bool = False) -> bytes | None:
    """The file without the part, or None if the part was all of it and the file should be deleted."""
    if content is None or part.marker is None:
        return None
    rest = without_line(content, part.text)
    is_emptied = bool(content) and not rest
    return None if is_emptied and not keep_if_emptied else rest


def _escaped(text: str) -> str:
    """The text on one line, with no active markup: Claude Code loads the file at `@path`, and hides comments."""
    line = " ".join(text.split()).replace("<!--", "<! --")
    return _CODE_OR_IMPORT.sub(lambda found: f"`{found[2]}`" if found[2] else found[0], line)
