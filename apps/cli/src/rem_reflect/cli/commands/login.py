import getpass
import os
import shlex
import sys
from typing import Annotated

import typer

from rem_reflect.oneshots import CLIS

from .. import terminal
from ..context import Context
from ..models.providers import accounts, agent_cli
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
    api_key: Annotated[
        bool,
        typer.Option(
            "--api-key", help="Read a key from standard input, or else from the provider's variable."
        ),
    ] = False,
    dry_run: DryRun = False,
) -> None:
    """Log in with an agent's own command. The agent keeps the login; rem-reflect stores nothing.

    On a terminal it asks which agent, if you name none and several are installed.

    Example: `rem-reflect login codex`, or `rem-reflect login codex --api-key` to use OPENAI_API_KEY
    """
    context = Context()
    agent = accounts.agent_to_use(context, provider or _ask_which(context))
    if api_key:
        argv = accounts.command_line(context, agent, CLIS[agent].login_with_key, "store an API key")
    else:
        argv = accounts.command_line(context, agent, CLIS[agent].login, "log in")
    if dry_run:
        terminal.say(f"Would run: {shlex.join(argv)}")
    elif api_key:
        accounts.give_key(argv, _read_key(agent))
        terminal.say(f"{agent} has the key, and uses it for your own sessions too.")
    else:
        accounts.run_in_terminal(context, agent, argv)


def _ask_which(context: Context) -> str | None:
    """The installed agent that the owner picks, or None if there is no terminal or no choice to make."""
    installed = [agent for agent in CLIS if agent_cli.find_program(context, agent)]
    if len(installed) < 2 or not terminal.can_ask():
        return None
    numbered = {str(number): agent for number, agent in enumerate(installed, 1)}
    for number, agent in numbered.items():
        terminal.say(f"{number}  {agent}", indent=2)
    usual = context.settings.provider if context.settings.provider in installed else None
    answer = str(typer.prompt("Log in to which", default=usual)).strip()
    return numbered.get(answer, answer)


def _read_key(agent: str) -> str:
    """The key that was piped in, or else the one in the agent's variable, or else one that is typed."""
    variables = CLIS[agent].keys or ()
    key = "" if terminal.can_ask() or not sys.stdin else sys.stdin.read().strip()
    if not key and (exported := [name for name in variables if os.environ.get(name, "").strip()]):
        # The last is the provider's own variable. Those before it are the agent's, for single runs.
        terminal.say(f"Using the key in {exported[-1]}.")
        key = os.environ[exported[-1]].strip()
    if not key and terminal.can_ask():
        key = getpass.getpass("API key: ").strip()
    if len(key.split()) != 1 or not key.isprintable():
        raise Refused(f"Give one key and nothing else, on {' or in '.join(['standard input', *variables])}.")
    return key
