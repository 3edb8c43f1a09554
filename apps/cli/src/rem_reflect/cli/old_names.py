"""The commands of the tools that rem-reflect replaces, and what each is called here."""

from collections.abc import Sequence

NEW_NAMES = {
    "apply": "accept",
    "mark": "reject",
    "rollback": "undo",
    "track": "receipts",
    "memory-sync": "accept --all-projects",
    "list": "queue",
    **{name: f"queue {name}" for name in ("render", "brief", "done", "fail", "targets", "sync", "init")},
    **{f"slot-{name}": f"slot {name}" for name in ("list", "get", "append", "replace", "delete")},
}


def redirection(arguments: Sequence[str]) -> str | None:
    """What to tell someone who typed another tool's command. None if the arguments are no such command."""
    name, *rest = arguments
    if name in NEW_NAMES:
        return f"`{name}` has another name here. Run: rem-reflect {NEW_NAMES[name]}"
    flags = {word.partition("=")[0] for word in rest}
    if name == "propose" and flags.isdisjoint(("--title", "--text", "--help", "-h")):
        return (
            "`propose` offers something to remember, and needs --title and --text. "
            "To look for patterns and propose changes, run: rem-reflect mine"
        )
    return None
