"""Recognises Cursor's fixed phrases, to tell what the owner typed, when, and in which folder."""

import re
from datetime import datetime, timedelta, timezone

from ..._enclosed import without_blocks

_NOT_THE_OWNER = (
    "Briefly inform the user about the task result",
    "Perform any necessary follow-up actions",
    "You are the forked subagent",
    "Your previous response was interrupted",
    "[Sno Reach keep-alive]",
    "[rem-reflect]",
    "For the code present, we get this error:",
    "Verify this issue exists and fix it:",
)
# The Build button sends the plan's title, and then this.
_BUILD_BUTTON = re.compile(r"(?:[^\n]*+\n\n)?Implement the plan as specified, it is attached")
_ADDED = {
    f"<{tag}>": f"</{tag}>"
    for tag in (
        "system_reminder",
        "system_notification",
        "attached_files",
        "code_selection",
        "terminal_selection",
    )
}
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_CLOCK = re.compile(
    r"<timestamp>\s?(?:\w{3,9}, )?([A-Z][a-z]{2})[a-z]{0,6} (\d\d?), (\d{4})(?:,| at) (\d\d?):(\d\d)"
    r"(?::\d\d)?\s?([AP]M)?\s?(?:\((?:UTC|GMT)(?:([+−-])(\d\d?)(?::?(\d\d))?)?\))?"
)
_CONTEXT = re.compile(r"\s*<(timestamp|[a-z]{1,30}(?:_[a-z]{1,30}){1,5})>")
_WORD = re.compile(r"[A-Za-z0-9]+")
_ABSOLUTE = re.compile(r"""(?<![^\s"'=(])(?:/|[A-Za-z]:[\\/])[^\s"';&|)]{1,1024}""")
_WITHHELD = "[REDACTED]"


def owner_words(text: str) -> str:
    """The part of a user turn that the owner typed."""
    _, wrapped, query = text.partition("<user_query>")
    if wrapped:
        text = query.rpartition("</user_query>")[0] if "</user_query>" in query else query
    else:
        start = 0
        while (tag := _CONTEXT.match(text, start)) and (end := text.find(f"</{tag[1]}>", tag.end())) >= 0:
            start = end + len(tag[1]) + 3
        text = text[start:]
    text = without_blocks(text, _ADDED)
    return "" if text.startswith(_NOT_THE_OWNER) or _BUILD_BUTTON.match(text) else text


def sent_at(text: str) -> float | None:
    """The time shown before a query, to the minute.

    A timestamp inside the query was typed, and is ignored.
    """
    found = _CLOCK.search(text.partition("<user_query>")[0])
    if not found:
        return None
    month, day, year, hour, minute, half, sign, hours, minutes = found.groups()
    offset = timedelta(hours=int(hours or 0), minutes=int(minutes or 0))
    hour = int(hour) % 12 if half else int(hour)
    if half == "PM":
        hour += 12
    try:
        zone = timezone(offset if sign == "+" else -offset)
        moment = datetime(int(year), _MONTHS.index(month) + 1, int(day), hour, int(minute), tzinfo=zone)
    except ValueError:
        return None
    return moment.timestamp() if 1970 < moment.year < 3000 else None


def started_at(head: bytes) -> float | None:
    """The time of a file's first query. Cursor's records have no timestamp field."""
    return sent_at(head.decode(errors="replace"))


def prose(text: str) -> str:
    """A reply without the closing mark that stands for withheld reasoning."""
    return text.rstrip().removesuffix(_WITHHELD).strip()


def paths_in(command: str) -> list[str]:
    return _ABSOLUTE.findall(command[:4096])


def workspace(path: str, slug: str) -> str | None:
    """The folder on an absolute path that Cursor would name `slug`."""
    wanted = _WORD.findall(slug.lower())
    if not wanted or not _ABSOLUTE.match(path):
        return None
    words = list(zip(wanted, _WORD.finditer(path, 0, 4096), strict=False))
    if len(words) < len(wanted) or any(word != found[0].lower() for word, found in words):
        return None
    end = words[-1][1].end()
    return path[:end] if path[end : end + 1] in ("", "/", "\\") else None
