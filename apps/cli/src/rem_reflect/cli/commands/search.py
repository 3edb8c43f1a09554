from datetime import date, timedelta
from enum import StrEnum
from typing import Annotated

import typer

from rem_reflect.store.search_queries import Filters

from .. import caller, options, terminal
from ..context import Context
from ..refusal import Refused
from ..scope import project_at, project_named
from ..search.finding import search
from ..search.freshness import updated_indexes
from ..search.hit_text import hits_json, print_hits

# The text view folds identical hits, so it asks for more than it shows.
_HITS_PER_ENTRY = 4


class Kind(StrEnum):
    prompt = "prompt"
    reply = "reply"
    command = "command"
    error = "error"


def _until(text: str) -> float:
    """The moment, or the end of the day if the text gives no time."""
    try:
        return options.moment(str(date.fromisoformat(text.strip()) + timedelta(days=1)))
    except (ValueError, OverflowError):
        return options.moment(text)


def command(
    words: Annotated[list[str], typer.Argument(metavar="WORDS...", help="Any text; `-` reads stdin.")],
    project: Annotated[str | None, typer.Option(help="Search this project, not this folder's.")] = None,
    all_projects: Annotated[bool, typer.Option("--all-projects", help="Search every project.")] = False,
    here: Annotated[bool, typer.Option("--here", help="Refuse any other project. Agents use this.")] = False,
    agent: options.Agent = None,
    kind: Annotated[list[Kind] | None, typer.Option(help="Only this kind. It can be repeated.")] = None,
    since: options.Since = None,
    until: Annotated[
        float | None, typer.Option(parser=_until, metavar="DATE", help="End with this date.")
    ] = None,
    limit: Annotated[int, typer.Option(min=1, max=10_000, help="The most hits.")] = 10,
    as_json: options.Json = False,
) -> None:
    """Search past prompts, replies, commands and errors, from all your agents.

    Example: `rem-reflect search "Missing script" --kind error`
    """
    if not (text := options.text_or_stdin(" ".join(words))).strip():
        raise typer.BadParameter("give some words to search for")
    if project is not None and all_projects:
        raise typer.BadParameter("give --project or --all-projects, not both")
    if (project is not None or all_projects) and (here or caller.agent()):
        raise Refused("An agent, and `--here`, search only this folder's project. Others are for the owner.")
    context, chosen = Context(), None
    if not all_projects:
        # A project may be known only from sessions that have not been read yet.
        updated_indexes(context, "")
        chosen = project_at(context.db, ".") if project is None else project_named(context.db, project)
    filters = Filters(chosen, agent, tuple(each.value for each in kind or ()), since or None, until)
    hits = search(context, text, filters, limit if as_json else limit * _HITS_PER_ENTRY)
    if as_json:
        terminal.print_json(hits_json(hits))
    elif hits:
        print_hits(hits, text, limit, with_projects=all_projects)
    elif all_projects or here or caller.agent():
        terminal.say("Nothing matches.")
    else:
        terminal.say(f"Nothing matches in {chosen}. `--all-projects` searches the others too.")
