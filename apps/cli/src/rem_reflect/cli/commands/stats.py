import typer

from rem_reflect.store import summary

from .. import options, terminal
from ..context import Context

group = typer.Typer(
    no_args_is_help=True, help="Count what agents did.\n\nExample: `rem-reflect stats summary`"
)


@group.command("summary")
def _summary(as_json: options.Json = False) -> None:
    """Sessions, prompts, calls and tokens for each agent.

    Example: `rem-reflect stats summary --json`
    """
    agents = summary.by_agent(Context().db)
    if as_json:
        terminal.print_json({"agents": agents})
        return
    rows = [
        (name, a.sessions, a.owner_prompts, a.tool_calls, a.failed_tool_calls, a.denials, a.tokens.output)
        for name, a in agents.items()
    ]
    terminal.table(("agent", "sessions", "prompts", "calls", "failed", "denied", "output tokens"), rows)
