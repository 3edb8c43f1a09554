"""A skill's name and description. Agents accept front matter that is not valid YAML, so lines are read."""

import re

from returns.result import Failure, Result, Success

from ._model import Refusal
from ._text import BOM, has_controls, lines

_NAME = re.compile(r"[a-z0-9][a-z0-9-]{1,40}")
_KEY = re.compile(r"""["']?([\w-]++)["']?[ \t]*+:""")
_FOLDED = re.compile(r"^[|>][+\-0-9]{0,2}(?= |$)")


def length(text: str) -> int:
    """In lines, with both rules; 0 where there is none."""
    bare = [line.rstrip() for line in lines(text.removeprefix(BOM))]
    return bare.index("---", 1) + 1 if bare[:1] == ["---"] and "---" in bare[1:] else 0


def values(text: str, key: str) -> list[str]:
    """Each value that `key` is given, with its continuation lines."""
    fields: list[tuple[str, list[str]]] = []
    for line in lines(text)[: length(text)][1:-1]:
        if found := _KEY.match(line):
            fields.append((found[1], [line[found.end() :]]))
        elif fields and line[0].isspace():
            fields[-1][1].append(line)
    joined = (" ".join("".join(parts).split()) for name, parts in fields if name == key)
    return [_FOLDED.sub("", value).strip().strip("\"'") for value in joined]


def new_skill(name: str, skill_md: str) -> Result[bytes, Refusal]:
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
    return Failure(Refusal(reason))
