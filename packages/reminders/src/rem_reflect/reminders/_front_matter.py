"""Reads front matter line by line, because agents accept front matter that is not valid YAML."""

import re

from returns.result import Failure, Result, Success

from ._model import EditRefusal
from ._text import BOM, has_controls, lines

_NAME = re.compile(r"[a-z0-9][a-z0-9-]{1,40}")
_KEY = re.compile(r"""["']?([\w-]++)["']?[ \t]*+:""")
_BLOCK_SCALAR = re.compile(r"[|>][+\-0-9]{0,2}(?:\s+#.*)?")
_QUOTED = re.compile(r"""(?:"((?:[^"\\]|\\.)*+)"|'((?:[^']|'')*+)')(?: #.*)?""")
_COMMENT = re.compile(r"(?:^|\s)#.*")


def length(text: str) -> int:
    """The number of lines of front matter, including both `---` lines; 0 if there is none."""
    bare = [line.rstrip() for line in lines(text.removeprefix(BOM))]
    return bare.index("---", 1) + 1 if bare[:1] == ["---"] and "---" in bare[1:] else 0


def values(text: str, key: str, *, nested: bool = False) -> list[str]:
    """Each value of `key` in the front matter, on one line, without its quotes or comments.

    With `nested`, a key that is indented under another key counts too.
    """
    fields: list[tuple[str, list[str]]] = []
    for line in lines(text)[: length(text)][1:-1]:
        if found := _KEY.match(line.lstrip() if nested else line):
            fields.append((found[1], [found.string[found.end() :]]))
        elif fields and line[0].isspace():
            fields[-1][1].append(line)
    return [_value(parts) for name, parts in fields if name == key]


def _value(parts: list[str]) -> str:
    """The value that these lines spell. In quotes, or under `|` or `>`, a `#` starts no comment."""
    if _BLOCK_SCALAR.fullmatch(parts[0].strip()):
        return _one_line(parts[1:])
    if quoted := _QUOTED.fullmatch(_one_line(parts)):
        return (quoted[1] or quoted[2] or "").strip()
    return _one_line([_COMMENT.sub("", part) for part in parts])


def _one_line(parts: list[str]) -> str:
    return " ".join(" ".join(parts).split())


def new_skill(name: str, skill_md: str) -> Result[bytes, EditRefusal]:
    """The content of a new SKILL.md, if agents would load it under `name`."""
    descriptions = values(skill_md, "description")
    if not _NAME.fullmatch(name):
        reason = f"{name!r} is not a skill's name: use 2 to 41 lower-case letters, digits and hyphens."
    elif has_controls(skill_md):
        reason = "The new skill holds control characters."
    elif values(skill_md, "name") != [name]:
        reason = f"The new skill's front matter needs exactly one `name: {name}`."
    elif len(descriptions) != 1 or not descriptions[0]:
        reason = "The new skill's front matter needs exactly one description."
    else:
        return Success(skill_md.encode())
    return Failure(EditRefusal(reason))
