"""The few settings that delivery hooks need, without the cost of importing msgspec."""

import json
import os
from functools import cache

from . import folders

CONTEXT_BUDGET = 4000
_BUDGET_WITH_SLOTS = 10_000
"""The longest text that agents pass on whole."""


def context_budget(store: str) -> int:
    value = _value(store, "context_budget")
    if isinstance(value, int):
        return value
    return _BUDGET_WITH_SLOTS if uses_slots(store) else CONTEXT_BUDGET


def offer_mode(store: str) -> str | None:
    value = os.environ.get("SEMIMEM_MODE") or _value(store, "offer_mode")
    return value.strip().lower() if isinstance(value, str) else None


def asks_at_stop(store: str) -> bool:
    return _value(store, "stop_prompt") is True and not os.environ.get("SEMIMEM_DISABLE")


def uses_slots(store: str) -> bool:
    given = os.environ.get("REFLECT_SLOTS", "").strip()
    return is_on(given) if given else _value(store, "slots") is True


def injects_memory(store: str) -> bool:
    table = _value(store, "memory", "inject")
    return not (isinstance(table, dict) and table.get("inject") is False)


def owner_senders(store: str) -> list[str]:
    value = _value(store, "owner_senders")
    return [each for each in value if isinstance(each, str)] if isinstance(value, list) else []


def is_on(text: str) -> bool:
    return text.strip().lower() in ("1", "true", "yes", "on")


def may_ask_sno() -> bool:
    """False if Sno's settings rule out a lookup. This is a cheap first check; the consent policy decides."""
    try:
        with open(os.path.join(folders.sno_profile(), "settings.json"), "rb") as file:
            return bool(json.loads(file.read())["mode"] != "local-first")
    except (OSError, ValueError, LookupError, TypeError):
        return False


def _value(store: str, name: str, keyword: str = "") -> object:
    """A setting's value, or None if it is unset or the file is invalid.

    To save time, the file is parsed only if it contains `keyword`, or else `name`. Commands report an
    invalid file; hooks do not.
    """
    text = _text(store)
    return _parsed(text).get(name) if (keyword or name) in text else None


@cache
def _text(store: str) -> str:
    """The text of config.toml. Cached, because one hook asks for several settings."""
    try:
        with open(os.path.join(store, "config.toml"), "rb") as file:
            content = file.read()
    except OSError:
        return ""
    # The same call as in `files.decoded`, whose module imports too much for a hook.
    return content.decode(json.detect_encoding(content), "replace")


@cache
def _parsed(text: str) -> dict[str, object]:
    import tomllib

    try:
        return tomllib.loads(text)
    except ValueError:
        return {}
