"""Reading a hook's payload, whose fields may be missing or of any type."""


def text_at(payload: object, *path: str) -> str:
    for name in path:
        payload = payload.get(name) if isinstance(payload, dict) else None
    return payload if isinstance(payload, str) else ""
