"""One call of a tool. Like a command, it opens the store and reads the settings and the clock afresh."""

from contextlib import closing
from typing import NamedTuple

import msgspec

from rem_reflect import agents, recall

from .. import caller, terminal
from ..context import Context
from ..refusal import EXPECTED_ERRORS, explained
from ..upkeep.backup_schedule import after_command
from ..user_text import storable
from ..verdicts import intents
from .tools import TOOLS

_LONGEST_NAME, _LONGEST_ERROR = 60, 1000


class Answer(NamedTuple):
    text: str
    is_error: bool


def author_for(client: str) -> str:
    """The agent that an MCP client's name stands for. Some add a suffix, as in `codex-mcp-client`."""
    name = client.removesuffix("-mcp-client")
    known = agents.named(name) or agents.named(name.removesuffix("-cli"))
    return known.name if known else caller.agent() or "agent"


def answer(name: str, arguments: dict[str, object], author: str) -> Answer:
    if name not in TOOLS:
        return _failure(f"There is no tool {name[:_LONGEST_NAME]!r}. The tools are {', '.join(TOOLS)}.")
    try:
        tool = msgspec.convert(arguments, TOOLS[name])
    except msgspec.ValidationError as error:
        return _failure(f"Bad arguments: {error}.")
    try:
        context = Context()
        with closing(context.db):
            intents.settle_if_idle(context)
            return Answer(_marked(tool.run(context, author)), is_error=False)
    except EXPECTED_ERRORS as error:
        return _failure(explained(error))
    finally:
        after_command()


def _failure(message: str) -> Answer:
    return Answer(_marked([storable(message[: 2 * _LONGEST_ERROR])[:_LONGEST_ERROR]]), is_error=True)


def _marked(lines: list[str]) -> str:
    """The lines between our marks, so that they never come back from a transcript as evidence."""
    body = "\n".join(lines).replace(recall.OPEN, "(rem-reflect)").replace(recall.CLOSE, "(/rem-reflect)")
    return "\n".join([recall.OPEN, terminal.harmless(body), recall.CLOSE])
