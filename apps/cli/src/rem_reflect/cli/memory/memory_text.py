"""Prints memories, as text and as JSON."""

from collections.abc import Sequence

from msgspec.structs import asdict

from rem_reflect.memory import Entry

from ..terminal import print_json, say
from ..verdicts.proposal_json import instant

_INTERNAL = ("standing", "spelling")


def entry_json(entry: Entry) -> dict[str, object]:
    return {name: value for name, value in asdict(entry).items() if name not in _INTERNAL} | {
        "state": entry.state
    }


def body_lines(entry: Entry) -> list[str]:
    """The entry's text, followed by a pointer to its successor if it is retired."""
    if entry.successor:
        return [entry.text, f"retired; superseded by {entry.successor}"]
    return [entry.text]


def print_entries(entries: Sequence[Entry], in_json: bool, if_none: str) -> None:
    if in_json:
        print_json([entry_json(each) for each in entries])
        return
    for each in entries:
        state = each.state + (f" ({each.proposal})" if each.proposal else "")
        reach = "all projects" if each.scope == "all" else each.project
        about = f"  {state} · {instant(each.said_at).astimezone():%Y-%m-%d} · {each.author} · {reach}"
        say((each.id, "bold cyan"), (about, "dim"))
        say("\n".join(body_lines(each)), indent=2)
    if not entries:
        say(if_none)
