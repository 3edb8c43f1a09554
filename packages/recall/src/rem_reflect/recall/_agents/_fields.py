"""Reading a hook's payload, whose fields may be missing or of any type."""


def text_at(payload: object, *path: str) -> str:
    for name in path:
        payload = payload.get(name) if isinstance(payload, dict) else None
    return payload if isinstance(payload, str) else ""


def text_in(value: object) -> str:
    """A string itself, or the strings directly inside an object."""
    parts = value.values() if isinstance(value, dict) else [value]
    return "\n".join(part for part in parts if isinstance(part, str))


def command_in(payload: dict[str, object]) -> str:
    return text_at(payload, "tool_input", "command") or text_in(payload.get("tool_input"))
