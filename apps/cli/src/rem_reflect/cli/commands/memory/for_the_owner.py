from typing import Annotated

import typer

from rem_reflect.store import memories

from ... import caller, options, own_project, terminal
from ...context import Context
from ...memory import entries
from ...memory.memory_text import print_entries
from ...scope import project_at

Everywhere = Annotated[bool, typer.Option("--all-projects", help="Those of every project.")]


def list_memories(
    every_state: Annotated[
        bool, typer.Option("--all", help="Also retired, waiting and parked ones.")
    ] = False,
    everywhere: Everywhere = False,
    as_json: options.Json = False,
) -> None:
    """List the current facts of this project, and the global ones.

    Example: `rem-reflect memory list --all`
    """
    db = Context().db
    found = memories.reaching(db, None if everywhere else project_at(db, "."))
    facts = [e for e in found if e.state == "current" and not e.is_about_a_task]
    print_entries(found if every_state else facts, as_json, "Nothing is remembered here.")


def todos(everywhere: Everywhere = False, as_json: options.Json = False) -> None:
    """List the open tasks that capture found.

    Example: `rem-reflect memory todos`
    """
    if everywhere and caller.agent():
        raise own_project.refusal("--all-projects")
    db = Context().db
    found = memories.reaching(db, None if everywhere else project_at(db, "."))
    print_entries(
        [e for e in found if e.state == "current" and e.category == "task"], as_json, "No task is open."
    )


def history(entry_id: options.Id, as_json: options.Json = False) -> None:
    """Show an entry with those that it superseded and those that superseded it, oldest first.

    Example: `rem-reflect memory history 6f1c2a9e`
    """
    context = Context()
    print_entries(memories.lineage(context.db, entries.find(context, entry_id, None)), as_json, "")


def restore(entry_id: options.Id) -> None:
    """Make a retired entry current again. A correction of it is retired in turn.

    Example: `rem-reflect memory restore 6f1c2a9e`
    """
    entry, *corrections = entries.restore(Context(), entry_id)
    terminal.say(f"Current again: {entry.text}")
    for correction in corrections:
        terminal.say(f"Retired: {correction.text}")
