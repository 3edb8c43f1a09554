import getpass
import shlex
import sys
from typing import Annotated

import typer

from rem_reflect.oneshots import CLIS

from .. import terminal
from ..context import Context
from ..models.providers import accounts
from ..refusal import Refused

Provider = Annotated[
    str | None,
    typer.Argument(
        metavar="[PROVIDER]", help="An agent. Default: the chosen provider, or the only one installed."
    ),
]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Print the command and do not run it.")]


def command(
    provider: Provider = None,
    api_key: Annotated[bool, typer.Option("--api-key", help="Read a key from standard input.")] = False,
    dry_run: DryRun = False,
) -> None:
    """Log in with an agent's own command. The agent keeps the login; rem-reflect stores nothing.

    Example: `rem-reflect login codex`, or `printenv OPENAI_API_KEY | rem-reflect login codex --api-key`
    """
    context = Context()
    agent = accounts.agent_to_use(context, provider)
    if api_key:
        argv = accounts.command_line(context, agent, CLIS[agent].login_with_key, "store an API key")
    else:
        argv = accounts.command_line(context, agent, CLIS[agent].login, "log in")
    if dry_run:
        terminal.say(f"Would run: {shlex.join(argv)}")
    elif api_key:
        accounts.give_key(argv, _read_key())
        terminal.say(f"{agent} has the key, and uses it for your own sessions too.")
    else:
        accounts.run_in_terminal(context, agent, argv)


def _read_key() -> str:
    key = (getpass.getpass("API key: ") if sys.stdin.isatty() else sys.stdin.read()).strip()
    if len(key.split()) != 1 or not key.isprintable():
        raise Refused("Give one key on standard input, and nothing else.")
    return key
