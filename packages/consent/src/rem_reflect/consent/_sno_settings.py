"""Reading Sno's `settings.json`. It also holds API keys, so only the mode and the switches are kept."""

import json
from typing import Literal, TypeAlias, get_args

from msgspec import Struct

Mode: TypeAlias = Literal["local-first", "agent-native", "rem-enhanced"]
CLOUD_MODES: tuple[Mode, ...] = ("agent-native", "rem-enhanced")
_SWITCHES = ("R2", "R3", "R4", "R5")
_SWITCH_VALUES = ("off", "host", "sno-gpu")


class SnoSettings(Struct, frozen=True):
    path: str
    mode: Mode | None = None
    fault: str | None = None
    """Why the file cannot be used. If there is neither a mode nor a fault, the file does not exist."""
    calls: dict[str, str] = {}
    """For each switch under `modelCalls`, its value in this mode: off, host, sno-gpu or invalid."""


def read_sno_settings(path: str, content: bytes | None) -> SnoSettings:
    """The settings in `content`, which is None if there is no file. `path` is only used in messages."""
    if content is None:
        return SnoSettings(path)
    try:
        document = json.loads(content)
    except json.JSONDecodeError as error:
        return SnoSettings(path, fault=f"line {error.lineno} is not JSON")
    except (ValueError, RecursionError):
        return SnoSettings(path, fault="it is not JSON")
    mode = document.get("mode") if isinstance(document, dict) else None
    if mode is None or mode not in get_args(Mode):
        return SnoSettings(path, fault=f"its mode is not one of {', '.join(get_args(Mode))}")
    table = document.get("modelCalls", {})
    if not isinstance(table, dict):
        return SnoSettings(path, fault="its modelCalls is not an object")
    return SnoSettings(
        path, mode, calls={row: _switch_value(table[row], mode) for row in _SWITCHES if row in table}
    )


def _switch_value(row: object, mode: str) -> str:
    value = row.get(mode) if isinstance(row, dict) else None
    return value if isinstance(value, str) and value in _SWITCH_VALUES else "invalid"
