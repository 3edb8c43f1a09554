"""The table of agents' CLIs, and the steps that are the same for all of them."""

from importlib import import_module
from typing import Protocol, cast

from msgspec.structs import replace
from returns.result import Failure, Result, Success

from rem_reflect import agents

from ._escaping import escaped, restored
from ._shapes import MARK, Call, Cli, Command, Exit, Outage, Reply


class _OneShotModule(Protocol):
    CLI: Cli


def _module(name: str) -> _OneShotModule:
    return cast(_OneShotModule, import_module(f"{__package__}._{name}"))


CLIS: dict[str, Cli] = {row.name: _module(row.oneshot).CLI for row in agents.AGENTS.values() if row.oneshot}
# An empty system prompt would bring back the CLI's own, which is about coding with tools.
_DEFAULT_SYSTEM_PROMPT = "Answer the message."


def command(agent: str, call: Call) -> Result[Command, Outage]:
    """The command that asks the agent's CLI this question, or the reason why nothing may be sent."""
    cli = CLIS[agent]
    prompt = escaped(_message(cli, call), cli.signs)
    built = cli.build(replace(call, system=call.system.strip() or _DEFAULT_SYSTEM_PROMPT, prompt=prompt))
    return Failure(built) if isinstance(built, Outage) else Success(built)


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
