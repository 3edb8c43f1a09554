"""Edits JSON in place. The text around an edit stays, and new text copies the style of the file."""

import json
import re
from typing import Any

from msgspec import Struct

from ._json_tree import Dialect, Item, Node, line_at, parse
from ._model import Unusable

Path = tuple[str | int, ...]

_INDENT = re.compile(r"[ \t]*")
_LINE_END = re.compile(r"[ \t]*+[\r\n]")


class Document(Struct, frozen=True):
    text: str
    dialect: Dialect
    root: Node

    @classmethod
    def of(cls, text: str, dialect: Dialect) -> "Document":
        return cls(text, dialect, parse(text, dialect))

    def get(self, *path: str | int) -> Any:
        """The value at `path`, or None if there is none."""
        nodes = self._nodes_along(path)
        return nodes[-1].value if len(nodes) > len(path) else None

    def put(self, path: Path, value: object) -> "Document":
        """The document with `value` at `path`. Missing parent objects are created."""
        nodes = self._nodes_along(path)
        last, missing = nodes[-1], path[len(nodes) - 1 :]
        if not missing:
            if last.value == value:
                return self
            return self._spliced((last.start, last.end, json.dumps(value, ensure_ascii=False)))
        if not isinstance(last.value, dict):
            raise self._wrong_type(last, path[: len(nodes) - 1], "an object")
        for key in reversed(missing[1:]):
            value = {key: value}
        return self._added(last, f"{json.dumps(missing[0])}: ", value)

    def append(self, path: Path, value: object) -> "Document":
        """The document with `value` added to the list at `path`, which is created if it is missing."""
        nodes = self._nodes_along(path)
        if len(nodes) <= len(path):
            return self.put(path, [value])
        if not isinstance(nodes[-1].value, list):
            raise self._wrong_type(nodes[-1], path, "a list")
        return self._added(nodes[-1], "", value)

    def delete(self, path: Path) -> "Document":
        """The document without `path`. A parent left empty is deleted too, unless it holds a comment."""
        nodes = self._nodes_along(path)
        if len(nodes) <= len(path):
            return self
        parent = nodes[-2]
        item = next(item for item in parent.items if item.node is nodes[-1])
        cut = self._spliced(*self._cuts(parent, item))
        left = cut._nodes_along(path[:-1])[-1]
        if cut.text[left.start + 1 : left.end - 1].strip():
            return cut
        return cut.delete(path[:-1]) if path[:-1] else cut._spliced((left.start + 1, left.end - 1, ""))

    def _nodes_along(self, path: Path) -> list[Node]:
        """The root, then each node along `path` that exists. If a key appears twice, the last one counts."""
        nodes = [self.root]
        for key in path:
            found = [item.node for item in nodes[-1].items if item.key == key]
            if not found:
                break
            nodes.append(found[-1])
        return nodes

    def _added(self, parent: Node, label: str, value: object) -> "Document":
        """The document with a new last item in `parent`. `label` is its key and colon, or empty in a list."""
        text, newline = self.text, "\r\n" if "\r\n" in self.text else "\n"
        close, items = parent.end - 1, parent.items
        tail = len(text[:close].rstrip())
        unit = (self.root.items and self._indent_at(self.root.items[0].start)) or "  "
        is_inline = (
            items and "\n" not in text[parent.start : items[0].start] + text[items[-1].node.end : close]
        )
        if is_inline:
            new = f" {label}{json.dumps(value, ensure_ascii=False)}"
        else:
            outer = self._indent_at(parent.start)
            indent = self._indent_at(items[-1].start) if items else outer + unit
            lines = (label + json.dumps(value, indent=unit, ensure_ascii=False)).split("\n")
            new = "".join(newline + indent + line for line in lines)
            if not items:
                return self._spliced((tail, close, new + newline + outer))
        if items[-1].comma is not None:
            return self._spliced((tail, tail, new + ","))
        return self._spliced((items[-1].node.end, items[-1].node.end, ","), (tail, tail, new))

    def _cuts(self, parent: Node, item: Item) -> list[tuple[int, int, str]]:
        """The edits that remove `item` and one comma from `parent`."""
        text, start, end = self.text, item.start, item.node.end
        before = len(text[:start].rstrip())
        # The line break before the item may end a comment, so it is removed only if another follows.
        after_comma = end + 1 if item.comma == end else end
        if "\n" not in text[before:start] or _LINE_END.match(text, after_comma):
            start = before
        if item.comma is not None:
            return [(start, end, ""), (item.comma, item.comma + 1, "")]
        commas = [each.comma for each in parent.items[-2:] if each.comma is not None]
        return [*((comma, comma + 1, "") for comma in commas), (start, end, "")]

    def _indent_at(self, at: int) -> str:
        found = _INDENT.match(self.text, self.text.rfind("\n", 0, at) + 1)
        return found[0] if found else ""

    def _spliced(self, *edits: tuple[int, int, str]) -> "Document":
        """The document after each (start, end, new text) edit. The edits must be in order."""
        text = self.text
        for start, end, new in reversed(edits):
            text = text[:start] + new + text[end:]
        return Document.of(text, self.dialect)

    def _wrong_type(self, node: Node, path: Path, expected: str) -> Unusable:
        name = ".".join(map(str, path))
        return Unusable(f"line {line_at(self.text, node.start)}: expected {name} to be {expected}")
