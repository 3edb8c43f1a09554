"""Reading Sno's `settings.json`. The file also holds keys, so nothing else of it is kept or repeated."""

import json
from typing import Literal, TypeAlias, get_args

from msgspec import Struct

Mode: TypeAlias = Literal["local-first", "agent-native", "rem-enhanced"]
CLOUD_MODES: tuple[Mode, ...] = ("agent-native", "rem-enhanced")
ROWS = ("R2", "R3", "R4", "R5")
_CELLS = ("off", "host", "sno-gpu")


class SnoSettings(Struct, frozen=True):
    path: str
    mode: Mode | None = None
    fault: str | None = None
    """Why the file cannot be used. With no mode and no fault, it is absent."""
    calls: dict[str, str] = {}
    """For each row that the file has, its cell in this mode: off, host, sno-gpu or invalid."""


def read_sno_settings(path: str, content: bytes | None) -> SnoSettings:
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
    return SnoSettings(path, mode, calls={row: _cell(table[row], mode) for row in ROWS if row in table})


def _cell(row: object, mode: str) -> str:
    cell = row.get(mode) if isinstance(row, dict) else None
    return cell if isinstance(cell, str) and cell in _CELLS else "invalid"
