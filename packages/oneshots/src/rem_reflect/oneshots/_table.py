"""The table of agents' CLIs, and the steps that are the same for all of them."""

import re
from collections.abc import Mapping
from importlib import import_module
from typing import Protocol, cast

from msgspec.structs import replace
from returns.result import Failure, Result, Success

from rem_reflect import agents

from ._escaping import escaped, restored
from ._routes import routes_in
from ._shapes import MARK, Call, Cli, Command, Exit, Outage, Reply, Route


class _OneShotModule(Protocol):
    CLI: Cli


def _module(name: str) -> _OneShotModule:
    return cast(_OneShotModule, import_module(f"{__package__}._{name}"))


CLIS: dict[str, Cli] = {row.name: _module(row.oneshot).CLI for row in agents.AGENTS.values() if row.oneshot}
# An empty system prompt would bring back the CLI's own, which is about coding with tools.
_DEFAULT_SYSTEM_PROMPT = "Answer the message."
# cmd.exe drops what follows a line break, and acts on the other signs even where Python has quoted them.
_SPECIAL_TO_CMD = re.compile(r"[\r\n&|<>^%]")
# Of its 8,191 characters, some go to the paths that the batch file adds.
_LONGEST_CMD_LINE = 7000


def command(agent: str, call: Call) -> Result[Command, Outage]:
    """The command that asks the agent's CLI this question, or the reason why nothing may be sent."""
    cli = CLIS[agent]
    prompt = escaped(_message(cli, call), cli.signs)
    built = cli.build(replace(call, system=call.system.strip() or _DEFAULT_SYSTEM_PROMPT, prompt=prompt))
    if isinstance(built, Outage):
        return Failure(built)
    if call.is_batch_file and (cause := _cut_by_cmd(built.arguments)):
        reason = f"`{cli.program}` is a batch file, and cmd.exe would cut its arguments: {cause}"
        return Failure(Outage("missing", reason, sent=False))
    return Success(built)


def routes(agent: str, variables: Mapping[str, str], config: str) -> list[Route]:
    """The addresses that the environment and the text of the agent's settings give its CLI."""
    cli = CLIS[agent]
    return cli.routes(variables, config) if cli.routes else routes_in(cli.addresses, variables)


def answer(agent: str, call: Call, ended: Exit) -> Result[Reply, Outage]:
    """The reply in the CLI's output, with the escaping that `command` added undone, or why the call failed."""
    cli = CLIS[agent]
    reply = cli.read(ended)
    if isinstance(reply, Outage):
        return Failure(reply)
    return Success(replace(reply, text=restored(reply.text, _message(cli, call), cli.signs)))


def _message(cli: Cli, call: Call) -> str:
    """The text to send: our marker, the system prompt if the CLI has no flag for one, and the prompt."""
    system = "" if cli.takes_system_prompt else call.system
    return "\n\n".join(part for part in (MARK, system, call.prompt.removeprefix(MARK)) if part)


def _cut_by_cmd(arguments: tuple[str, ...]) -> str | None:
    """Why cmd.exe would not pass these arguments on whole, or None. A lost one may be what isolates the call."""
    line = " ".join(f'"{word}"' for word in arguments).replace('"', '\\"')
    if found := _SPECIAL_TO_CMD.search(line):
        return f"one holds {found[0]!r}"
    return "they are too long" if len(line) > _LONGEST_CMD_LINE else None
