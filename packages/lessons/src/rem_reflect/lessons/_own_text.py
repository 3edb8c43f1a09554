"""Recognising rem-reflect's own text, so that a lesson that it delivered never comes back as evidence."""

import re

from rem_reflect import shell

LEFT_OUT = "[rem-reflect's own text left out]"
_OPEN, _CLOSE, _MARK = "<rem-reflect>", "</rem-reflect>", "[rem-reflect]"
# JSON has no place for those marks, so an audit is known by its keys. Their quotes may be escaped.
_AUDIT = re.compile(r'"chances\\?":\s{0,9}\d{1,9},\s{0,40}\\?"breaks\\?":|"turns_broken\\?":')
_AUDIT_FIELD = re.compile(
    r'"(?:id|check|project|status|written_at|chances|breaks|sessions|examples|agent|session|file|line|at|quote'
    r'|outcome|asked|left_out|asked_for|turns|turns_broken|warnings)\\?":'
    r'\s{0,9}(?:"(?:[^"\\\n]|\\.)*+"?|\[[^\]{]{0,600}\]|[\w.]*+)'
)


def runs_rem_reflect(command: str) -> bool:
    """Whether a command line runs rem-reflect, directly or through a launcher such as `uvx`."""
    commands = shell.split(command) if "rem-reflect" in command else ()
    return any(
        word.rpartition("/")[2] == "rem-reflect"
        for each in commands
        if each.words[0] != "cd"
        for word in each.words[:2]
    )


def without_audits(text: str) -> str:
    """The text with a line of `LEFT_OUT` in place of what `audit --json` printed, even if an end is cut off."""
    if not (("chances" in text or "turns_broken" in text) and _AUDIT.search(text)):
        return text
    fields = list(_AUDIT_FIELD.finditer(text))
    return f"{text[: fields[0].start()]}\n{LEFT_OUT}\n{text[fields[-1].end() :]}"


def without_own_text(text: str) -> str:
    """The text without the blocks that hooks injected, and with `LEFT_OUT` for marked lines and audits."""
    text = without_audits(text)
    if "rem-reflect" not in text:
        return text
    first, *others = text.split(_OPEN)
    text = first + "".join(other.partition(_CLOSE)[2] for other in others)
    return "\n".join(LEFT_OUT if _MARK in line else line for line in text.split("\n"))
