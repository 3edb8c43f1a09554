"""The `hooks` mapping of a YAML file, edited in place.

Even a round-trip dump re-indents and refolds, so the parser only says where things lie. Each result is parsed
again, and refused unless it differs from the original by our entries alone.
"""

import json
from collections.abc import Mapping
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError
from ruamel.yaml.nodes import MappingNode, ScalarNode, SequenceNode

from ._commands import is_ours
from ._json_hooks import missed_tools
from ._model import Unusable

_CANNOT_EDIT = "its hooks are written in a way that cannot be edited safely"


def set_to(text: str, wanted: Mapping[str, dict[str, Any]]) -> str:
    """The text with one entry of ours under each wanted event, and none elsewhere."""
    data, commands = load(text), {event: [entry["command"]] for event, entry in wanted.items()}
    present = _ours(data)
    widened = _widened(data, wanted)
    if present == commands and not widened:
        return text
    try:
        for event, found in present.items():
            if found != commands.get(event) or event in widened:
                for _ in found:
                    text = _removed(text, event)
        for event, entry in wanted.items():
            if present.get(event) != commands[event] or event in widened:
                text = _added(text, event, widened.get(event, entry))
        edited = load(text)
    except (YAMLError, StopIteration) as error:
        raise Unusable(_CANNOT_EDIT) from error
    if _ours(edited) != commands or _without_ours(edited) != _without_ours(data):
        raise Unusable(_CANNOT_EDIT)
    return text


def _widened(data: dict[str, Any], wanted: Mapping[str, dict[str, Any]]) -> dict[str, dict[str, Any]]:
    """By event, each entry of ours whose matcher misses a wanted tool, with that tool added."""
    widened = {}
    for event in _ours(data).keys() & wanted.keys():
        entry = next(filter(_is_our_entry, data["hooks"][event]))
        if missed := missed_tools(entry.get("matcher"), wanted[event].get("matcher", "")):
            matcher = "|".join([entry["matcher"], *missed])
            widened[event] = entry | {"command": wanted[event]["command"], "matcher": matcher}
    return widened


def our_commands(text: str) -> list[str]:
    """The command of each entry of ours."""
    return [command for found in _ours(load(text)).values() for command in found]


def load(text: str) -> dict[str, Any]:
    try:
        data = YAML(typ="safe", pure=True).load(text)
    except (YAMLError, ValueError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        problem = getattr(error, "problem", None) or "it is not YAML"
        # After a duplicate key the parser quotes both values, which may be secrets.
        problem = problem.partition(" with value")[0]
        raise Unusable(f"line {mark.line + 1}: {problem}" if mark else problem) from error
    if not isinstance(data, dict | None):
        raise Unusable("line 1: expected a mapping")
    return data or {}


def _is_our_entry(entry: object) -> bool:
    return isinstance(entry, dict) and is_ours(entry.get("command"))


def _ours(data: dict[str, Any]) -> dict[str, list[str]]:
    """The commands of our entries, by event."""
    hooks = data.get("hooks")
    return {
        event: found
        for event, entries in (hooks.items() if isinstance(hooks, dict) else ())
        if isinstance(entries, list) and (found := [e["command"] for e in entries if _is_our_entry(e)])
    }


def _without_ours(data: dict[str, Any]) -> dict[str, Any]:
    hooks = data.get("hooks") or {}
    kept = {
        event: [e for e in entries if not _is_our_entry(e)] if isinstance(entries, list) else entries
        for event, entries in hooks.items()
    }
    return data | {"hooks": {event: entries for event, entries in kept.items() if entries}}


def _pair(mapping: Any, name: str) -> Any:
    """The (key, value) nodes for `name` in a mapping node, or None."""
    pairs = mapping.value if isinstance(mapping, MappingNode) else ()
    return next((pair for pair in pairs if pair[0].value == name), None)


def _added(text: str, event: str, entry: dict[str, Any]) -> str:
    root = YAML(typ="safe", pure=True).compose(text)
    if not (hooks := _pair(root, "hooks")):
        if isinstance(root, MappingNode) and root.flow_style:
            return _added_to_flow(text, root, {"hooks": {event: [entry]}})
        indent = root.value[0][0].start_mark.column if isinstance(root, MappingNode) else 0
        return _with_lines(text, len(text), _block_lines({"hooks": {event: [entry]}}), indent)
    if entries := _pair(hooks[1], event):
        return _added_under(text, entries, [entry], is_flow=hooks[1].flow_style)
    return _added_under(text, hooks, {event: [entry]}, is_flow=root.flow_style)


def _added_under(text: str, pair: Any, new: dict[str, Any] | list[Any], *, is_flow: bool) -> str:
    """The text with `new` straight under the key, so that it parts no comment from the line it describes."""
    key, node = pair
    is_null = node.tag.endswith(":null")
    if not is_null and not isinstance(node, MappingNode if isinstance(new, dict) else SequenceNode):
        kind = "a mapping" if isinstance(new, dict) else "a list"
        raise Unusable(f"line {key.start_mark.line + 1}: expected {key.value} to be {kind}")
    if not is_null and node.flow_style and (node.value or is_flow):
        return _added_to_flow(text, node, new)
    if is_null or node.flow_style:
        indent = key.start_mark.column + 2
        if node.end_mark.index > node.start_mark.index:
            text = text[: node.start_mark.index].rstrip(" ") + text[node.end_mark.index :]
    else:
        first = node.value[0][0] if isinstance(new, dict) else node.value[0]
        line = text[_line_start(text, first.start_mark.index) :]
        indent = len(line) - len(line.lstrip(" "))
    return _with_lines(text, _line_end(text, key.end_mark.index), _block_lines(new), indent)


def _added_to_flow(text: str, node: Any, new: object) -> str:
    """The text with `new` at the start of a `{...}` or `[...]` node."""
    at: int = node.start_mark.index + 1
    return text[:at] + json.dumps(new, ensure_ascii=False)[1:-1] + (", " if node.value else "") + text[at:]


def _block_lines(value: Any) -> list[str]:
    if isinstance(value, list):
        return [("  " if n else "- ") + line for entry in value for n, line in enumerate(_block_lines(entry))]
    lines = []
    for key, inner in value.items():
        if isinstance(inner, dict | list):
            lines += [f"{key}:", *(f"  {line}" for line in _block_lines(inner))]
        else:
            lines.append(f"{key}: {json.dumps(inner, ensure_ascii=False)}")
    return lines


def _with_lines(text: str, at: int, lines: list[str], indent: int) -> str:
    newline = "\r\n" if "\r\n" in text else "\n"
    block = newline.join(" " * indent + line for line in lines)
    if at and text[at - 1] != "\n":
        return text + newline + block
    return text[:at] + block + newline + text[at:]


def _removed(text: str, event: str) -> str:
    """The text without one entry of ours, and without any parent key that this leaves empty."""
    root = YAML(typ="safe", pure=True).compose(text)
    hooks = _pair(root, "hooks")
    if not (entries := hooks and _pair(hooks[1], event)):
        raise Unusable(_CANNOT_EDIT)
    entry = next(e for e in entries[1].value if (named := _pair(e, "command")) and is_ours(named[1].value))
    spans = []
    for parent, child in ((entries[1], entry), (hooks[1], entries), (root, hooks)):
        first, last = child if isinstance(child, tuple) else (child, child)
        if parent.flow_style:
            spans = [_flow_span(parent, child)]
        else:
            # For a block key, only its own line is removed, so that comments below it stay.
            whole = child is entry or last.flow_style
            end = _line_end(text, _end(last if whole else first) - 1)
            spans = [*([] if whole else spans), (_line_start(text, first.start_mark.index), end)]
        if len(parent.value) > 1:
            break
    lacked_final_newline = not text.endswith("\n")
    for start, end in sorted(spans, reverse=True):
        text = text[:start] + text[end:]
    return text.removesuffix("\n").removesuffix("\r") if lacked_final_newline else text


def _flow_span(parent: Any, child: Any) -> tuple[int, int]:
    ends = [item if isinstance(item, tuple) else (item, item) for item in parent.value]
    place = parent.value.index(child)
    if place + 1 < len(ends):
        return ends[place][0].start_mark.index, ends[place + 1][0].start_mark.index
    start = ends[place - 1][1].end_mark.index if place else ends[place][0].start_mark.index
    return start, ends[place][1].end_mark.index


def _end(node: Any) -> int:
    """Where the node's last value ends. A block's own end mark includes the comments that follow it."""
    while not isinstance(node, ScalarNode) and not node.flow_style:
        node = node.value[-1][1] if isinstance(node, MappingNode) else node.value[-1]
    return int(node.end_mark.index)


def _line_start(text: str, at: int) -> int:
    return text.rfind("\n", 0, at) + 1


def _line_end(text: str, at: int) -> int:
    return text.find("\n", at) + 1 or len(text)
