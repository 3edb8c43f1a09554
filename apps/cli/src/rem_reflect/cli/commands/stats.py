from importlib import import_module
from typing import Annotated

import typer

from rem_reflect.store.scope import Scope, window

from .. import options, terminal
from ..context import Context
from ..history import stats_tables

# Each view is the function of its name in that module, which is imported only when it is asked for.
_VIEWS = {
    "summary": ("stats_totals", "Sessions, prompts, calls and tokens for each agent.", "--json"),
    "tools": ("stats_activity", "Calls and failures for each tool.", "--agent codex"),
    "hooks": ("stats_activity", "Hook runs, their times, and the calls that hooks blocked.", "--project ."),
    "skills": ("stats_activity", "Skills that were used, and installed ones that never were.", "--limit 0"),
    "sessions": ("stats_activity", "The latest sessions.", "--project shop --limit 5"),
    "tokens": ("stats_totals", "Tokens for each model, subagents included.", "--since 2026-03-01"),
    "io": ("stats_activity", "The files, URLs and memory files that calls refer to.", "--project ."),
    "mcp": ("stats_activity", "Calls and failures for each MCP server and tool.", "--since 2026-03-01"),
}
_ROWS = 20
_Project = Annotated[
    str | None,
    typer.Option("--project", metavar="PROJECT", help="A project's id, a unique part of one, or a folder."),
]
_Limit = Annotated[int, typer.Option(min=0, metavar="N", help="Rows in each table; 0 for all.")]

group = typer.Typer(
    help="Count what agents did. With no view, it gives the summary.\n\nExample: `rem-reflect stats summary`"
)


@group.callback(invoke_without_command=True)
def _show(
    invocation: typer.Context,
    since: options.Since = None,
    agent: options.Agent = None,
    project: _Project = None,
    limit: _Limit = _ROWS,
    as_json: options.Json = False,
) -> None:
    """Prints the view that was named, or the summary for `stats` alone."""
    if invocation.invoked_subcommand:
        if (since, agent, project, limit, as_json) != (None, None, None, _ROWS, False):
            raise typer.BadParameter(f"options go after `{invocation.invoked_subcommand}`")
        return
    context, name = Context(), invocation.info_name if invocation.info_name in _VIEWS else "summary"
    if project is not None:
        from ..scope import project_named

        project = project_named(context.db, project)
    view = getattr(import_module(f"..history.{_VIEWS[name][0]}", __package__), name)
    scope = window(since, context.now, agent, project)
    statistic: stats_tables.Statistic = view(context, scope)
    if as_json:
        stats_tables.print_json(statistic, limit or None)
        return
    stats_tables.print_text(statistic, limit or None)
    if scope == Scope() and not statistic.tables[0].rows:
        terminal.say("\nThis counts what has been collected. `rem-reflect collect` reads what is new.")


for _name, (_, _about, _example) in _VIEWS.items():
    group.command(_name, help=f"{_about}\n\nExample: `rem-reflect stats {_name} {_example}`")(_show)
