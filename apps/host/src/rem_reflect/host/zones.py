"""Time zones, with their daylight-saving rules where the system has them."""

import os
from contextlib import suppress
from datetime import UTC, datetime, tzinfo
from zoneinfo import ZoneInfo


def named(name: str) -> tzinfo | None:
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        return None


def local() -> tzinfo:
    if variable := os.environ.get("TZ"):
        return named(variable.removeprefix(":")) or _offset_now()
    with suppress(OSError, ValueError), open("/etc/localtime", "rb") as file:
        return ZoneInfo.from_file(file)
    return _offset_now()


def _offset_now() -> tzinfo:
    return datetime.now(UTC).astimezone().tzinfo or UTC
