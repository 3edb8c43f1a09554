"""The few settings that delivery hooks need, without the cost of importing msgspec."""

import os

CONTEXT_BUDGET = 4000


def context_budget(store: str) -> int:
    value = _value(store, "context_budget")
    return value if isinstance(value, int) else CONTEXT_BUDGET


def _value(store: str, name: str) -> object:
    """A broken file gives the default here; every command names the fault."""
    try:
        with open(os.path.join(store, "config.toml"), "rb") as file:
            text = file.read().decode(errors="replace").removeprefix("\ufeff")
        if name not in text:
            return None
        import tomllib

        return tomllib.loads(text).get(name)
    except (OSError, ValueError):
        return None
