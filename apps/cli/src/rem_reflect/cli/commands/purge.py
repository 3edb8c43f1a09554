from contextlib import closing
from typing import Annotated

import typer
from msgspec.structs import asdict

from rem_reflect.store import deletion as rows
from rem_reflect.store.deletion import Choice

from .. import options, terminal
from ..asking import confirm
from ..context import Context
from ..history.collect import collect_new, no_run_going
from ..memory import entries
from ..refusal import Refused
from ..scope import project_named
from ..terminal import count
from ..upkeep import backup_schedule, purger, restorer

_SHORTEST_TEXT = 4


def command(
    session: Annotated[str | None, typer.Option(metavar="ID", help="A session, with its subagents.")] = None,
    project: Annotated[str | None, typer.Option(help="All of a project.")] = None,
    before: Annotated[
        float | None,
        typer.Option(parser=options.moment, metavar="DATE", help="Sessions that ended before this."),
    ] = None,
    older_than: Annotated[int | None, typer.Option(min=0, metavar="DAYS", help="The same, by age.")] = None,
    text: Annotated[
        str | None, typer.Option(help="Whatever holds these words, whole sessions too; `-` reads stdin.")
    ] = None,
    memory: Annotated[str | None, typer.Option(metavar="ID", help="One memory.")] = None,
    yes: options.Yes = False,
    dry_run: options.DryRun = False,
    as_json: options.Json = False,
) -> None:
    """Erase something from the store, its backups and its reports, for good. Transcripts are not touched.

    Example: `rem-reflect purge --text "Project Kestrel" --dry-run`
    """
    if sum(each is not None for each in (session, project, before, older_than, text, memory)) != 1:
        raise typer.BadParameter(
            "give one of --session, --project, --before, --older-than, --text and --memory"
        )
    if text is not None:
        text = options.text_or_stdin(text).strip()
        if len(text.encode(errors="replace")) < _SHORTEST_TEXT:
            raise typer.BadParameter(f"give at least {_SHORTEST_TEXT} characters", param_hint="--text")
    context = Context()
    with no_run_going(context.store):
        if not dry_run:
            _restore_first(yes=yes)
        # Read new transcripts first: an unread session cannot be marked as purged, and would come in later.
        collect_new(context)
        choice = Choice(
            None if session is None else _session_named(context, session),
            None if project is None else project_named(context.db, project),
            before if older_than is None else context.now - older_than * 86_400,
            text and text.encode(errors="replace").decode(),
            None if memory is None else entries.find(context, memory, None).id,
        )
        if not (dry_run or yes):
            confirm(f"Erase {_counts_in_words(purger.preview(context, choice))}? It cannot be undone.")
        found = purger.preview(context, choice) if dry_run else purger.purge(context, choice)
    if as_json:
        terminal.print_json(asdict(found) | {"dry_run": dry_run})
        return
    terminal.say(f"{'Would erase' if dry_run else 'Erased'} {_counts_in_words(found)}.")
    if found.in_your_files:
        terminal.say(f"What {', '.join(found.in_your_files)} wrote into your own files stays there.")
    if choice.project:
        terminal.say("To keep its later sessions out too, add it to `exclude`.")


def _restore_first(*, yes: bool) -> None:
    """Restores a store that has lost something, because a purge replaces the backups that still hold it."""
    context = Context()
    with closing(context.db):
        if not backup_schedule.losses(context):
            return
    if not yes:
        confirm("The store has lost something that its backup holds. Restore it, and then purge?")
    for notice in ("The store was restored from its backup first.", *restorer.restore(context)):
        terminal.warn(notice)


def _counts_in_words(found: purger.Purged) -> str:
    accepted = f" (accepted: {', '.join(found.accepted)})" if found.accepted else ""
    memories = f"{found.memories:,} {'memory' if found.memories == 1 else 'memories'}"
    proposals = count(found.proposals, "proposal") + accepted
    return f"{count(found.sessions, 'session')}, {proposals}, {memories} and text in {count(found.slots, 'slot')}"


def _session_named(context: Context, given: str) -> str:
    names = rows.sessions_named(context.db, given.strip()) if given.strip() else []
    if given in names or len(names) == 1:
        return given if given in names else names[0]
    raise Refused(
        f"{given!r} fits {count(len(names), 'session')}. `rem-reflect stats sessions` lists the ids."
    )
