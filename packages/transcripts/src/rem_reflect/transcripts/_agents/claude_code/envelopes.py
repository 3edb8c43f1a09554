"""Removes the tagged blocks that programs put in a user turn: pastes, context, and others' messages."""

import re

PASTED = "[Pasted text]"
"""Stands where a paste was, much as in Claude Code's own prompt history."""

_PASTE = re.compile(r'<(pasted_content(?: id="[^"\n]{1,40}")?)>')
# Context that a hook, an editor or a host program puts around what the owner typed.
_CONTEXT = re.compile(r"<(system[-_](?:reminder|instruction)|ide_[a-z_]{1,30}|[a-z-]{1,30}-hook)>")
# What another agent, a background task, a timer or a chat channel sent.
_MESSAGE = re.compile(
    r"<((?:[a-z]{1,20}-){1,3}(?:message|notification|event)|scheduled-[a-z]{1,20}|channel(?= source=)"
    r"|tick|heartbeat)(?: [^>\n]{0,2000})?>"
)
_INTRODUCTION = re.compile(r"(?:\[[^\n]{1,200}\](?:\n.{0,600})?|[^\n]{1,200}:)?", re.DOTALL)
# HTML and most XML that people write have no hyphen or underscore in a tag's name.
_ONE_ELEMENT = re.compile(r"<([a-z]{1,30}(?:[-_][a-z]{1,30}){1,4})[ >].*</\1>", re.DOTALL)


def without_context(text: str) -> str:
    """The text without its context blocks, and with a placeholder for each paste."""
    return _without_blocks(_CONTEXT, _without_pastes(text))


def without_messages(text: str) -> str:
    return _without_blocks(_MESSAGE, text)


def is_envelope(text: str) -> bool:
    """Whether a program wrote the whole turn: one element, or a message with only its own introduction."""
    if _ONE_ELEMENT.fullmatch(text):
        return True
    found = _MESSAGE.search(text)
    if found is None or (found.start() and text[found.start() - 1] != "\n"):
        return False
    return _INTRODUCTION.fullmatch(text[: found.start()].strip()) is not None


def _without_pastes(text: str) -> str:
    """The closing tag repeats the id, so a paste that holds such tags is cut whole."""
    kept, start = [], 0
    while found := _PASTE.search(text, start):
        closing = f"</{found[1]}>"
        end = text.find(closing, found.end())
        if end < 0 and not text.startswith("\n", found.end()):
            kept.append(text[start : found.end()])
            start = found.end()
            break
        kept += [text[start : found.start()], PASTED]
        start = len(text) if end < 0 else end + len(closing)
    return "".join(kept) + text[start:]


def _without_blocks(opening: re.Pattern[str], text: str) -> str:
    """The text without the blocks that start a line. A tag inside a sentence was typed, and stays."""
    kept, start, at = [], 0, 0
    while found := opening.search(text, at):
        at = found.end()
        if found.start() == start or text[found.start() - 1] == "\n":
            kept.append(text[start : found.start()])
            end = text.find(f"</{found[1]}>", at)
            start = at = len(text) if end < 0 else end + len(found[1]) + 3
    return "".join(kept) + text[start:]
