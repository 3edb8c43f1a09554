"""The page as a tree. A string in it is always text: there is no way to hand it markup."""

from collections.abc import Iterable, Iterator
from html import escape
from typing import TypeAlias

from msgspec import Struct

from ...terminal import harmless

_MAX_TEXT_LENGTH = 700


class Element(Struct, frozen=True):
    name: str
    attributes: dict[str, str | int]
    children: tuple["Element | str", ...]


Content: TypeAlias = "Element | str | Iterable[Content] | None"


def tag(selector: str, /, *content: Content, **attributes: str | int) -> Element:
    """An element. `selector` is a name with its classes, such as `p.note`; `aria_label` means `aria-label`."""
    name, *classes = selector.split(".")
    named = {key.replace("_", "-"): value for key, value in attributes.items()}
    return Element(name, named | ({"class": " ".join(classes)} if classes else {}), tuple(_flat(content)))


def markup(node: Element | str) -> str:
    """The node as HTML, with all text escaped."""
    if isinstance(node, str):
        return _escaped(node)
    attributes = "".join(f' {key}="{_escaped(str(value))}"' for key, value in node.attributes.items())
    return f"<{node.name}{attributes}>{''.join(map(markup, node.children))}</{node.name}>"


def cut(text: str, length: int = _MAX_TEXT_LENGTH) -> str:
    return text if len(text) <= length else text[:length].rstrip() + "…"


def _escaped(text: str) -> str:
    return escape(harmless(cut(text)))


def _flat(content: Content) -> Iterator[Element | str]:
    if isinstance(content, Element | str):
        yield content
    elif content is not None:
        for each in content:
            yield from _flat(each)
