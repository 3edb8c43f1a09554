"""The hook's command line, read by hand because argparse exits 2 on a mistake."""

_ALIASES = {"harness": "agent"}
_SWITCHES = ("first-message", "help", "h")


def parse(arguments: list[str]) -> tuple[str, dict[str, str]]:
    """The event, and the options by name."""
    event, options, words = "", {}, iter(arguments)
    for word in words:
        if not word.startswith("-"):
            event = event or word
            continue
        name, joined, value = word.lstrip("-").partition("=")
        options[_ALIASES.get(name, name)] = value if joined or name in _SWITCHES else next(words, "")
    return event, options
