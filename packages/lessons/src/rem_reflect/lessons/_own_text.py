"""Recognising rem-reflect's own text, so that a lesson that it delivered never comes back as evidence."""

from rem_reflect import shell

LEFT_OUT = "[rem-reflect's own text left out]"
_OPEN, _CLOSE, _MARK = "<rem-reflect>", "</rem-reflect>", "[rem-reflect]"


def runs_rem_reflect(command: str) -> bool:
    """Whether a command line runs rem-reflect, directly or through a launcher such as `uvx`."""
    commands = shell.split(command) if "rem-reflect" in command else ()
    return any(
        word.rpartition("/")[2] == "rem-reflect"
        for each in commands
        if each.words[0] != "cd"
        for word in each.words[:2]
    )


def without_own_text(text: str) -> str:
    """The text without the blocks that hooks injected, and with `LEFT_OUT` for each line that they marked."""
    if "rem-reflect" not in text:
        return text
    first, *others = text.split(_OPEN)
    text = first + "".join(other.partition(_CLOSE)[2] for other in others)
    return "\n".join(LEFT_OUT if _MARK in line else line for line in text.split("\n"))
