"""Parses JSON and JSON5 into a tree that knows where each value lies in the text."""

import json
import re
from typing import Any, Literal, NoReturn

from msgspec import Struct

from ._model import Unusable

Dialect = Literal["json", "json-with-comments", "json5"]

_MAX_DEPTH = 100
_SPACE = re.compile(r"[ \t\r\n]*+")
_SPACE_AND_COMMENTS = re.compile(r"(?s)(?:\s++|//[^\r\n]*+|/\*.*?\*/)*+")
_SCALAR = re.compile(r""""(?:[^"\\\n]|\\\r\n|\\[\s\S])*+"|'(?:[^'\\\n]|\\\r\n|\\[\s\S])*+'|[\w$.+-]++""")
_NUMBER5 = re.compile(r"[+-]?(?:Infinity|NaN|0[xX][\da-fA-F]++|(?:\d++\.?\d*+|\.\d++)(?:[eE][+-]?\d++)?)")


class Node(Struct, frozen=True):
    start: int
    end: int
    value: Any
    items: tuple["Item", ...] = ()


class Item(Struct, frozen=True):
    key: str | int
    start: int
    node: Node
    comma: int | None


def parse(text: str, dialect: Dialect) -> Node:
    parser = _Parser(text, dialect)
    root = parser.value(parser.skip(0), 0)
    if (end := parser.skip(root.end)) < len(text):
        parser.fail(end, "the end of the file")
    if not isinstance(root.value, dict):
        parser.fail(root.start, "an object")
    return root


def line_at(text: str, at: int) -> int:
    return text.count("\n", 0, at) + 1


class _Parser(Struct, frozen=True):
    text: str
    dialect: Dialect

    def skip(self, at: int) -> int:
        found = (_SPACE if self.dialect == "json" else _SPACE_AND_COMMENTS).match(self.text, at)
        return found.end() if found else at

    def fail(self, at: int, expected: str) -> NoReturn:
        raise Unusable(f"line {line_at(self.text, at)}: expected {expected}")

    def value(self, at: int, depth: int) -> Node:
        if depth > _MAX_DEPTH:
            self.fail(at, "less nesting")
        if self.text.startswith(("{", "["), at):
            return self.container(at, depth)
        return self.scalar(at, is_key=False)

    def scalar(self, at: int, *, is_key: bool) -> Node:
        found = _SCALAR.match(self.text, at)
        word = found[0] if found else ""
        end, is_quoted, loose = at + len(word), word.startswith(("'", '"')), self.dialect == "json5"
        try:
            if is_quoted or not is_key:
                return Node(at, end, json.loads(word))
        except ValueError:
            pass
        # JSON5's extra escapes and numbers stay as written: no edit of ours depends on their meaning.
        if loose and is_quoted:
            return Node(at, end, word[1:-1])
        if not (loose and word and (is_key or _NUMBER5.fullmatch(word))):
            self.fail(at, "a quoted name" if is_key else "a value")
        return Node(at, end, word)

    def container(self, start: int, depth: int) -> Node:
        text, is_object = self.text, self.text[start] == "{"
        close, at = "}" if is_object else "]", self.skip(start + 1)
        items: list[Item] = []
        while not text.startswith(close, at):
            if items and items[-1].comma is None:
                self.fail(at, f"a comma or {close}")
            key, begins = len(items), at
            if is_object:
                name = self.scalar(at, is_key=True)
                key, at = name.value, self.skip(name.end)
                if not text.startswith(":", at):
                    self.fail(at, "a colon")
                at = self.skip(at + 1)
            node = self.value(at, depth + 1)
            at = self.skip(node.end)
            comma = at if text.startswith(",", at) else None
            items.append(Item(key, begins, node, comma))
            at = at if comma is None else self.skip(at + 1)
        if items and items[-1].comma is not None and self.dialect != "json5":
            self.fail(items[-1].comma, f"no comma before {close}")
        value = {i.key: i.node.value for i in items} if is_object else [i.node.value for i in items]
        return Node(start, at + 1, value, tuple(items))
