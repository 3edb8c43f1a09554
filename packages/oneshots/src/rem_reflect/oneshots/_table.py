"""The agents' CLIs, and what is done alike for all of them."""

from msgspec.structs import replace
from returns.result import Failure, Result, Success

from . import _claude_code, _codex, _cursor, _hermes, _omp, _openclaw, _pi
from ._escaping import escaped, restored
from ._shapes import MARK, Call, Cli, Command, Exit, Outage, Reply

CLIS: dict[str, Cli] = {
    "claude-code": _claude_code.CLI,
    "codex": _codex.CLI,
    "cursor": _cursor.CLI,
    "hermes": _hermes.CLI,
    "openclaw": _openclaw.CLI,
    "pi": _pi.CLI,
    "omp": _omp.CLI,
}
_NO_SYSTEM_PROMPT = ("cursor", "hermes", "openclaw")
# An empty system prompt would bring back the CLI's own, which is about coding with tools.
_LEAST_SYSTEM = "Answer the message."


def command(agent: str, call: Call) -> Result[Command, Outage]:
    """What to run, or why nothing may be sent."""
    cli = CLIS[agent]
    prompt = escaped(_message(agent, call), cli.signs)
    built = cli.build(replace(call, system=call.system.strip() or _LEAST_SYSTEM, prompt=prompt))
    return Failure(built) if isinstance(built, Outage) else Success(built)


def answer(agent: str, call: Call, ended: Exit) -> Result[Reply, Outage]:
    """The reply, in which a quote reads as it did in `call`."""
    cli = CLIS[agent]
    read = cli.read(ended)
    if isinstance(read, Outage):
        return Failure(read)
    return Success(replace(read, text=restored(read.text, _message(agent, call), cli.signs)))


def _message(agent: str, call: Call) -> str:
    system = call.system if agent in _NO_SYSTEM_PROMPT else ""
    return "\n\n".join(part for part in (MARK, system, call.prompt.removeprefix(MARK)) if part)
