"""Results and refusals both go to standard output, where an agent reads them."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from rem_reflect.memory import Entry, WriteRefusal
from rem_reflect.recall import first_sentence
from rem_reflect.store import recall_queries
from rem_reflect.store.database import StoreError

from ... import options, terminal
from ...context import Context
from ...memory import entries, memory_search
from ...memory.entries import MemoryRefused
from ...memory.memory_text import body_lines, entry_json
from ...scope import project_at
from ...user_text import storable

Words = Annotated[list[str] | None, typer.Argument(metavar="WORDS...", show_default=False)]
Id = Annotated[str, typer.Argument(metavar="ID", show_default=False)]


def recall(
    words: Words = None,
    limit: Annotated[int, typer.Option(min=1, max=100, help="The most entries.")] = 5,
    agent: options.Agent = None,
    as_json: options.Json = False,
) -> None:
    """Search this project's and the global memories, and the accepted lessons.

    Example: `rem-reflect memory recall staging database`
    """
    with _context_printing_refusals() as context:
        if not (query := _text(words).strip()):
            raise MemoryRefused(WriteRefusal("invalid-input", "Give some words to search for."))
        project = project_at(context.db, ".")
        found = memory_search.search(context, storable(query), project, limit)
    if not found:
        memory_search.name_the_extra_once(context, project)
    if as_json:
        terminal.print_json([entry_json(each) for each in found])
        return
    blocks = ("\n".join([f"{e.id}\t{first_sentence(e.text)} [id:{e.id}]", *body_lines(e)]) for e in found)
    terminal.say("\n\n".join(blocks) or "No memory matches.")


def get(entry_id: Id = "", agent: options.Agent = None, as_json: options.Json = False) -> None:
    """Print one entry in full.

    Example: `rem-reflect memory get 6f1c2a9e`
    """
    with _context_printing_refusals() as context:
        project = project_at(context.db, ".")
        if any(each.id == entry_id for each in recall_queries.lessons(context.db, project)):
            entry = memory_search.lesson_entry(context, entry_id)
        else:
            entry = entries.find(context, entry_id, project)
    if as_json:
        terminal.print_json(entry_json(entry))
    else:
        terminal.say("\n".join([entry.id, *body_lines(entry)]))


def remember(
    words: Words = None,
    everywhere: Annotated[
        bool,
        typer.Option("--global", "--all-projects", help="For every project. An agent's waits for a verdict."),
    ] = False,
    agent: options.Agent = None,
    as_json: options.Json = False,
) -> None:
    """Store a fact for this project, and print its id.

    Example: `rem-reflect memory remember "Staging runs on port 8443."`
    """
    with _context_printing_refusals() as context:
        _print_id(entries.remember(context, _text(words), agent, everywhere=everywhere), as_json)


def correct(
    entry_id: Id = "", words: Words = None, agent: options.Agent = None, as_json: options.Json = False
) -> None:
    """Retire an entry in favour of new words, and print the successor's id.

    Example: `rem-reflect memory correct 6f1c2a9e "Staging runs on port 9443."`
    """
    with _context_printing_refusals() as context:
        _print_id(entries.correct(context, entry_id, _text(words), agent), as_json)


def _text(words: list[str] | None) -> str:
    return options.text_or_stdin(" ".join(words or ()))


def _print_id(entry: Entry, as_json: bool) -> None:
    if as_json:
        terminal.print_json(entry_json(entry))
        return
    terminal.say(entry.id)
    if entry.standing != "admitted":
        terminal.warn(
            f"It is for every project, so it takes the owner's verdict: {entry.proposal} is {entry.standing}."
        )


@contextmanager
def _context_printing_refusals() -> Iterator[Context]:
    try:
        yield Context()
    except MemoryRefused as refused:
        terminal.say(refused.refusal.line)
        if refused.refusal.reason:
            terminal.warn(refused.refusal.reason)
        raise typer.Exit(1) from None
    except (sqlite3.Error, StoreError, OSError):
        terminal.say("engine-failed")
        raise
