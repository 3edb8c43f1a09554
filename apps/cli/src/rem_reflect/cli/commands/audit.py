import os
from typing import Annotated

import typer

from rem_reflect.checks import Check, parse
from rem_reflect.host import git
from rem_reflect.projects import NO_PROJECT
from rem_reflect.store import history

from .. import caller, options, own_project, scope, terminal
from ..audit.audit_text import print_audits
from ..audit.auditing import Audits, Rule, audit_all, audit_rules
from ..context import Context
from ..history.collect import collect_new, run_lock
from ..refusal import Refused


def command(
    check: Annotated[
        str | None, typer.Option(metavar="SENTENCE", help="Try this check alone, and save nothing.")
    ] = None,
    since: options.Since = None,
    project: Annotated[
        str | None,
        typer.Option(
            "--project", metavar="PROJECT", help="A project's id, a unique part of one, or a folder."
        ),
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Count how often your agents broke each check: accepted, offered, or written in CLAUDE.md or AGENTS.md.

    It covers this folder's project, or all projects outside one.

    Example: `rem-reflect audit --since 2026-03-01`
    """
    tried = None if check is None else _parsed(check)
    context = Context()
    with run_lock(context.store) as held:
        if held:
            collect_new(context)
        else:
            terminal.warn("A run is in progress, so the newest sessions may be missing.")
    project = _chosen_project(context, project)
    if tried:
        audits = Audits(audit_rules(context, [Rule(tried, project)], project, since or 0))
    else:
        audits = audit_all(context, project, since or 0)
    if as_json:
        terminal.print_json([each.as_json() for each in audits.results])
    else:
        print_audits(audits, project)


def _parsed(sentence: str) -> Check:
    check = parse(sentence)
    if not isinstance(check, Check):
        raise Refused(str(check))
    return check


def _chosen_project(context: Context, name: str | None) -> str | None:
    """The project to audit, or None for all of them."""
    if name is not None:
        project = scope.project_named(context.db, name)
        if own_project.is_beyond(context.db, project):
            raise own_project.refusal("the audit of another project")
        return project
    here = scope.project_at(context.db, ".")
    has_sessions = here != NO_PROJECT and here in history.projects(context.db, 0)
    return here if has_sessions or git.checkout_at(os.getcwd()) or caller.agent() else None
