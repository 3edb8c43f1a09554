"""Reading a hook's payload, whose fields may be missing or of any type."""


def text_at(payload: object, *path: str) -> str:
    """The string at a path of keys, or "" if there is none."""
    for name in path:
        payload = payload.get(name) if isinstance(payload, dict) else None
    return payload if isinstance(payload, str) else ""


def text_in(value: object) -> str:
    """The value if it is a string. For an object, its string values, one on each line."""
    parts = value.values() if isinstance(value, dict) else [value]
    return "\n".join(part for part in parts if isinstance(part, str))


def command_in(payload: dict[str, object]) -> str:
    """The shell command of a tool call or, for another tool, its input as text."""
    return text_at(payload, "tool_input", "command") or text_in(payload.get("tool_input"))
