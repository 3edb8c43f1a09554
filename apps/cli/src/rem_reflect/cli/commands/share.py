from pathlib import Path
from typing import Annotated

import typer

from rem_reflect.host import git, team_file

from .. import options, terminal
from ..asking import confirm
from ..context import Context
from ..refusal import Refused
from ..scope import kept_project
from ..sharing import share_plan, team_files
from ..sharing.share_plan import Plan
from ..skills import skill_files
from ..verdicts import verdict_log


def command(
    ids: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[ID]...",
            help="Also share these: a habit for all projects, or a lesson whose entry somebody changed.",
            show_default=False,
        ),
    ] = None,
    undo: Annotated[
        bool, typer.Option("--undo", help="Take back the latest share in this checkout.")
    ] = False,
    dry_run: options.DryRun = False,
    yes: options.Yes = False,
    as_json: options.Json = False,
) -> None:
    """Write this project's accepted lessons and their checks into AGENTS.md, for your team.

    Example: `rem-reflect share --dry-run`
    """
    if undo and ids:
        raise typer.BadParameter("--undo takes no id")
    if (top := git.working_tree(str(Path.cwd()))) is None:
        raise Refused("This folder is in no git repository. Run `share` in the project's checkout.")
    context, root = Context(), Path(top)
    project = kept_project(context, top)
    if undo:
        plan = share_plan.to_undo(context, root, project)
    else:
        named = [verdict_log.find(context.db, each).id for each in ids or ()]
        plan = share_plan.to_share(context, root, project, named)
    diff = skill_files.diff_of(plan.rewrites)
    names = " and ".join(each.path.name for each in plan.rewrites)
    if not as_json:
        _print_plan(plan, diff)
    _warn_of_hidden_rules(plan)
    if plan.rewrites and not (yes or dry_run):
        if as_json:
            terminal.warn(diff)
        confirm(f"Change {names}?")
    if (plan.rewrites or undo) and not dry_run:
        share_plan.carry_out(context, plan)
    if as_json:
        files = [str(each.path) for each in plan.rewrites]
        left_out = [{"id": key, "reason": reason} for key, reason in plan.left_out.items()]
        result = {"files": files, "left_out": left_out, "diff": diff, "written": bool(files) and not dry_run}
        terminal.print_json(_ids_by_change(plan) | result)
    elif not plan.rewrites:
        terminal.say(f"There is nothing to change in {team_file.NAME}.")
    else:
        counts = ", ".join(f"{len(keys)} {what}" for what, keys in _ids_by_change(plan).items() if keys)
        terminal.say(f"{'Would change' if dry_run else 'Changed'} {names}{counts and ': '}{counts}.")
        if not (dry_run or undo):
            terminal.say("Commit that for your team. `rem-reflect share --undo` takes it back.")


def _print_plan(plan: Plan, diff: str) -> None:
    if diff:
        terminal.say(diff)
    for key, reason in plan.left_out.items():
        terminal.say((f"Left out {key}: {reason}.", "dim"))


def _warn_of_hidden_rules(plan: Plan) -> None:
    for rewrite in plan.rewrites:
        for warning in team_files.hidden_by(rewrite):
            terminal.warn(warning)


def _ids_by_change(plan: Plan) -> dict[str, list[str]]:
    return {
        "added": [each.id for each in plan.changes if not each.before],
        "updated": [each.id for each in plan.changes if each.before and each.after],
        "removed": [each.id for each in plan.changes if not each.after],
    }
