"""Time zones, with their daylight-saving rules where the system has them."""

from datetime import UTC, datetime, tzinfo
from zoneinfo import ZoneInfo


def named(name: str) -> tzinfo | None:
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        return None


def local() -> tzinfo:
    # Imported here, since only memory capture needs it.
    import tzlocal

    try:
        return tzlocal.get_localzone()
    except (KeyError, ValueError):
        # tzlocal refuses a valid POSIX `TZ` such as "JST-9", which must not stop the daily run.
        return datetime.now(UTC).astimezone().tzinfo or UTC
