"""Options that several commands share."""

import sys
from datetime import datetime
from typing import Annotated

import typer

from rem_reflect import agents
from rem_reflect.host.files import decoded

# Far above what any command takes, so a longer text is refused by its own limit.
_LARGEST_TEXT = 1 << 20


def moment(text: str) -> float:
    """The timestamp of an ISO date or time, which is local time unless it names a zone."""
    try:
        return datetime.fromisoformat(text.strip().upper()).timestamp()
    except (ValueError, OverflowError, OSError):
        raise typer.BadParameter(f"{text!r} is not a date like 2026-03-01 or 2026-03-01T09:30Z") from None


def text_or_stdin(text: str) -> str:
    """The text itself or, if it is `-`, what standard input holds."""
    return decoded(sys.stdin.buffer.read(_LARGEST_TEXT)).replace("\r\n", "\n") if text == "-" else text


def _since(text: str) -> float:
    return 0.0 if text.strip().lower() == "all" else moment(text)


def _agent(text: str) -> str:
    if agent := agents.named(text):
        return agent.name
    raise typer.BadParameter(f"{text!r} is not one of {', '.join(agents.AGENTS)}")


Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Id = Annotated[str, typer.Argument(metavar="ID", help="An id, or any unique prefix or suffix of it.")]
Ids = Annotated[
    list[str],
    typer.Argument(metavar="ID...", help="One id or several, or any unique prefix or suffix of each."),
]
Since = Annotated[
    float | None,
    typer.Option(parser=_since, metavar="DATE|all", help="Start from this date.", show_default=False),
]
Agent = Annotated[
    str | None, typer.Option("--agent", "--harness", parser=_agent, metavar="AGENT", help="The agent's name.")
]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Show what would be done, and do nothing.")]
