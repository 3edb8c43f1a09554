"""Finds what must not go into a file that a whole team reads."""

import re
from collections.abc import Iterable

_PERSONAL_PATH = re.compile(
    r"(?<![\w.\])])/(?:home|Users|root|var/folders|media|Volumes)/[^\s`]+"
    r"|(?i:(?:\b[a-z]:|/mnt/[a-z]|(?<!\w)/[a-z])[\\/]+Users[\\/][^\s`]+)"
    # A dot folder in the home is the same for everybody.
    r"|(?:(?<!\w)~|\$HOME)/\w[^\s`]*"
    r"|(?<!\w)-(?:home|Users)-\w+-[^\s`]+"
)
_EMAIL = re.compile(r"(?<![\w.+-])(?!git@)[\w.+-]+@(?!example\.)(?:[\w-]+\.)+[A-Za-z]{2,}\b")
_CODE = re.compile(r"`[^`]*`")
# A package such as @scope/name is neither a person nor, as a rule, a file for Claude Code to import.
_MENTION = re.compile(r"(?<![^\s(])@(?![\w-]+/)[\w.~/-]+")


def why_not_shareable(text: str, names: Iterable[str] = ()) -> str | None:
    """Why the text cannot be shared as it is, or None. `names` are those that its owner goes by."""
    if found := _PERSONAL_PATH.search(text):
        return f"it has a personal path, {found[0]}"
    if found := _EMAIL.search(text):
        return f"it has an email address, {found[0]}"
    if found := _MENTION.search(_CODE.sub(" ", text)):
        return f"it has {found[0]} outside backticks, which names a person or imports a file"
    for name in names:
        if re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text, re.IGNORECASE):
            return f"it has your name, {name}"
    if "<!--" in text or "-->" in text:
        return "it has the mark of an HTML comment, which would hide text"
    return None
