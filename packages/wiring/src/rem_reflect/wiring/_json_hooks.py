"""The `hooks` object of a JSON file: a list for each event, of handlers or of groups of handlers.

Our entries are appended, or updated in place, because Codex trusts a hook by its position.
"""

import re
import shlex
from collections.abc import Mapping, Sequence
from typing import Any

from ._commands import TIMEOUT, is_ours
from ._json_edits import Document, Path


def grouped(command: str, matcher: str | None, arguments: Sequence[str] = ()) -> dict[str, Any]:
    """A group with one command hook, in the form that Claude Code and Codex use."""
    handler: dict[str, Any] = {"type": "command", "command": command, "timeout": TIMEOUT}
    if arguments:
        handler["args"] = list(arguments)
    return ({"matcher": matcher} if matcher else {}) | {"hooks": [handler]}


def ours(document: Document) -> list[Path]:
    """The path of each handler that calls our hook."""
    found: list[Path] = []
    hooks = document.get("hooks")
    for event, entries in hooks.items() if isinstance(hooks, dict) else ():
        for place, entry in _objects(entries):
            if is_ours(entry.get("command")):
                found.append(("hooks", event, place))
            found += [
                ("hooks", event, place, "hooks", index)
                for index, handler in _objects(entry.get("hooks"))
                if is_ours(_command_line(handler))
            ]
    return found


def set_to(document: Document, wanted: Mapping[str, dict[str, Any]]) -> Document:
    """The document with one entry of ours under each wanted event and none elsewhere.

    An existing entry gets its command updated and its matcher widened, so a timeout that the owner set is kept.
    """
    for event, entry in wanted.items():
        if present := [path for path in ours(document) if path[1] == event]:
            document = _updated(document, present[0], entry)
        else:
            document = document.append(("hooks", event), entry)
    while unwanted := _unwanted(ours(document), wanted):
        path = unwanted[-1]
        is_only_one_in_group = len(path) > 3 and len(document.get(*path[:4])) == 1
        document = document.delete(path[:3] if is_only_one_in_group else path)
    return document


def _updated(document: Document, path: Path, entry: dict[str, Any]) -> Document:
    """The document in which our handler at `path` does all that `entry` does."""
    group = path[:3]
    matcher = document.get(*group, "matcher")
    if missed := missed_tools(matcher, entry.get("matcher", "")):
        if len(document.get(*group, "hooks") or ()) > 1:
            # The matcher also governs the owner's handlers, so ours moves to a group of its own.
            return document.delete(path).append(path[:2], entry)
        document = document.put((*group, "matcher"), "|".join([matcher, *missed]))
    handler = entry.get("hooks", [entry])[0]
    document = document.put((*path, "command"), handler["command"])
    if "args" in handler:
        return document.put((*path, "args"), handler["args"])
    return document.delete((*path, "args"))


def _command_line(handler: dict[str, Any]) -> object:
    """The handler's command, with its `args` if it has any."""
    command, arguments = handler.get("command"), handler.get("args")
    return shlex.join(map(str, [command, *arguments])) if isinstance(arguments, list) else command


def missed_tools(matcher: object, wanted: str) -> list[str]:
    """The tools in `wanted`, such as `Bash|Edit`, that `matcher` does not match."""
    if not wanted or not isinstance(matcher, str) or matcher in ("", "*"):
        return []
    try:
        return [tool for tool in wanted.split("|") if not re.fullmatch(matcher, tool)]
    except re.error:
        return [tool for tool in wanted.split("|") if tool not in matcher.split("|")]


def _unwanted(paths: list[Path], wanted: Mapping[str, object]) -> list[Path]:
    """Our entries that are under an unwanted event, or are not the first under theirs."""
    firsts = {path[1]: path for path in reversed(paths)}
    return [path for path in paths if path[1] not in wanted or path != firsts[path[1]]]


def _objects(value: object) -> list[tuple[int, dict[str, Any]]]:
    entries = value if isinstance(value, list) else []
    return [(place, entry) for place, entry in enumerate(entries) if isinstance(entry, dict)]
