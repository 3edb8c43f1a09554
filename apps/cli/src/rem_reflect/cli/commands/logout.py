import shlex

from rem_reflect.oneshots import CLIS

from .. import terminal
from ..context import Context
from ..models.providers import accounts
from .login import DryRun, Provider


def command(provider: Provider = None, dry_run: DryRun = False) -> None:
    """Log out with an agent's own command. That ends the login for your own sessions too.

    Example: `rem-reflect logout codex`
    """
    context = Context()
    agent = accounts.agent_to_use(context, provider)
    argv = accounts.command_line(context, agent, CLIS[agent].logout, "log out")
    if dry_run:
        terminal.say(f"Would run: {shlex.join(argv)}")
    else:
        accounts.run_in_terminal(context, agent, argv)
