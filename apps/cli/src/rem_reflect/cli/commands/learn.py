import shlex
import sys
from collections.abc import Sequence
from contextlib import nullcontext
from datetime import datetime
from typing import Annotated

import typer

from rem_reflect import learn
from rem_reflect.host.files import decoded
from rem_reflect.learn import Dossier
from rem_reflect.store import dossiers
from rem_reflect.store.database import transaction

from .. import caller, options, terminal
from ..asking import confirm
from ..context import Context
from ..history.collect import collect_new, no_run_going, run_lock
from ..learning import destination, learn_text, printing, sandbox
from ..learning.answers import Outcome, take_pasted
from ..learning.dossiers import unread_dossiers
from ..learning.learner import learn_project
from ..learning.projects import chosen_projects
from ..models.gateway import Models, Preview, permit
from ..refusal import Refused, granted
from ..scope import project_name

_LARGEST_ANSWER = 4 << 20
_NOTHING_NEW = "Nothing is new since the last `learn`. `--since all` reads the whole history again."


def command(
    project: Annotated[
        str | None, typer.Option(metavar="NAME", help="A project other than this folder's.")
    ] = None,
    all_projects: Annotated[
        bool, typer.Option("--all-projects", help="Every project with enough that is new.")
    ] = False,
    since: options.Since = None,
    provider: Annotated[
        str | None, typer.Option(metavar="NAME", help="The agent, or `openai`, whose model reads it.")
    ] = None,
    yes: options.Yes = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Send nothing; write what would be sent to files.")
    ] = False,
    print_only: Annotated[
        bool, typer.Option("--print", help="Send nothing; print the text for a model of your choice.")
    ] = False,
    part: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Print this part, which an agent can read whole.")
    ] = None,
    answer: Annotated[
        str | None, typer.Option(metavar="FILE|-", help="Read a model's answer to the printed text.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Have a model read a project's whole history, and queue the lessons that its quotes prove.

    Example: `rem-reflect learn --project shop`
    """
    prints = print_only or part is not None
    if answer is not None and (prints or dry_run):
        raise typer.BadParameter("--answer does not go with --print, --part or --dry-run.")
    if all_projects and (project or part):
        raise typer.BadParameter("--all-projects does not go with --project or --part.")
    context = Context()
    if answer is not None:
        outcomes, problems = _answer(context, answer, project, since)
        _report(context, outcomes, problems, [], as_json=as_json, yes=yes)
    elif prints:
        _print(context, project, all_projects, since, part, as_json)
    else:
        named = destination.provider_named(provider) if provider else None
        with no_run_going(context.store):
            collect_new(context)
            projects = chosen_projects(context, project, everything=all_projects, may_ask=not yes)
            unread = _unread(context, projects, since)
            outcomes, problems, previews = _send(context, unread, named, since, yes=yes, dry_run=dry_run)
        _report(context, outcomes, problems, previews, as_json=as_json, yes=yes)


def _unread(context: Context, projects: dict[str, bool], since: float | None) -> list[Dossier]:
    """The projects' dossiers. It says on standard error what is skipped."""
    by_project = [
        unread_dossiers(context, project, since, at_least=1 if is_named else learn.ENOUGH_NEW)
        for project, is_named in projects.items()
    ]
    skipped = sum(not built for built in by_project)
    if skipped and not all(projects.values()):
        terminal.warn(
            f"Skipped {terminal.count(skipped, 'project')} with fewer than {learn.ENOUGH_NEW} new entries. "
            "--project reads one anyway."
        )
    elif not any(by_project):
        has_read = since is None and any(dossiers.read_and_cited(context.db, each)[0] for each in projects)
        terminal.warn(_NOTHING_NEW if has_read else "There are no messages or failed calls to learn from.")
    return [dossier for built in by_project for dossier in built]


def _send(
    context: Context,
    unread: list[Dossier],
    named: str | None,
    since: float | None,
    *,
    yes: bool,
    dry_run: bool,
) -> tuple[list[Outcome], list[str], list[Preview]]:
    """What came of each answer, why any project was left unfinished, and what a dry run would have sent."""
    if not unread:
        return [], [], []
    provider = destination.chosen_provider(context, named, unread)
    granted(permit(context, "learn", confirmed=provider))
    statement = destination.what_goes_where(context, provider, unread)
    if yes:
        terminal.warn(statement)
    elif not dry_run:
        confirm(f"{statement}\nSend it?")
    models = Models(context, run=context.run_name, dry_run=dry_run)
    outcomes, problems = [], []
    with terminal.progress(f"{provider} is reading; a call can take a few minutes", pulsing=True) as advance:
        answered = 0

        def count_answer() -> None:
            nonlocal answered
            answered += 1
            advance(answered, len(unread))

        for project in dict.fromkeys(each.project for each in unread):
            own = [each for each in unread if each.project == project]
            learned = learn_project(
                context, models, own, confirmed=provider, since=since, on_answer=count_answer
            )
            outcomes += learned.outcomes
            if learned.problem:
                problems.append(f"{project_name(context.db, project)} is not finished. {learned.problem}")
    for notice in models.notices:
        terminal.warn(notice)
    return outcomes, problems, models.previews


def _print(
    context: Context,
    name: str | None,
    all_projects: bool,
    since: float | None,
    part: int | None,
    as_json: bool,
) -> None:
    can_write, continues = sandbox.can_write(context), part is not None and part > 1
    if not can_write:
        terminal.warn("The store cannot be written here, so this leaves out sessions since the last run.")
    elif not continues:
        with run_lock(context.store) as held:
            if held:
                collect_new(context)
    projects = chosen_projects(context, name, everything=all_projects, may_ask=False)
    # The agent's own session grows while it reads, so later parts come from the text that part 1 kept.
    unread = dossiers.last_printed(context.db, next(iter(projects))) if continues and can_write else []
    if not unread:
        unread = _unread(context, projects, since)
        if can_write:
            with transaction(context.db):
                dossiers.keep(context.db, unread, context.now)
    answer_command = shlex.join(
        ["rem-reflect", "learn", *_since_flag(since), "--answer", "-" if part else "FILE"]
    )
    if part and unread:
        flags = [*(["--project", name] if name else []), *_since_flag(since)]
        print_command = shlex.join(["rem-reflect", "learn", "--print", *flags])
        shown = [
            printing.printed(unread[0], printing.numbered_part(unread, part, print_command, answer_command))
        ]
    else:
        shown = [printing.printed(each, each.text) for each in unread]
    if can_write:
        printing.list_as_sent(context, shown)
    if as_json:
        terminal.print_json(shown)
    elif shown:
        terminal.say("\n\n".join(each.text.removesuffix("\n") for each in shown))
        if not part:
            whom = (
                "a model"
                if len(shown) == 1
                else f"a model, each of the {len(shown)} dossiers in its own chat"
            )
            terminal.warn(f"Give this to {whom}. Then save the answer, and run: {answer_command}")


def _answer(
    context: Context, source: str, name: str | None, since: float | None
) -> tuple[list[Outcome], list[str]]:
    with nullcontext(sys.stdin.buffer) if source == "-" else open(source, "rb") as file:
        content = file.read(_LARGEST_ANSWER + 1)
    if len(content) > _LARGEST_ANSWER:
        raise Refused(f"An answer is at most {_LARGEST_ANSWER >> 20} MB. Give the model's reply alone.")
    text = decoded(content)
    if not sandbox.can_write(context):
        raise Refused(
            f"The store in {context.store} cannot be written here, perhaps because of a sandbox. "
            "To queue the lessons, the owner can run this in a terminal:\n"
            + sandbox.command_for_the_owner(source, text, _since_flag(since))
        )
    return take_pasted(context, text, name, since)


def _since_flag(since: float | None) -> list[str]:
    if since is None:
        return []
    return ["--since", datetime.fromtimestamp(since).astimezone().isoformat() if since else "all"]


def _report(
    context: Context,
    outcomes: Sequence[Outcome],
    problems: Sequence[str],
    previews: Sequence[Preview],
    *,
    as_json: bool,
    yes: bool,
) -> None:
    if as_json:
        terminal.print_json({"dossiers": outcomes, "problems": problems, "would_send": previews})
    else:
        for each in previews:
            terminal.say(f"Would send to {each.destination} ({each.about}): {each.file}")
        for outcome in outcomes:
            learn_text.print_outcome(outcome, project_name(context.db, outcome.project))
    if problems:
        raise Refused("\n".join(problems))
    if as_json or not any(each.proposal.status == "pending" for one in outcomes for each in one.lessons):
        return
    if (
        not yes
        and terminal.is_interactive()
        and not caller.agent()
        and typer.confirm("Review them now?", True)
    ):
        from . import review

        review.command()
    else:
        terminal.say("Next: ", ("rem-reflect review", "bold"), " (or accept, reject and show, with an id)")
