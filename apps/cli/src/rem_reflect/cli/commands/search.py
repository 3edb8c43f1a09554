from enum import StrEnum
from typing import Annotated

import typer

from rem_reflect.store.search_queries import Filters

from .. import options
from ..search.answering import DEFAULT_LIMIT, MOST_HITS, answer, end_of


class Kind(StrEnum):
    prompt = "prompt"
    reply = "reply"
    command = "command"
    error = "error"


def _until(text: str) -> float:
    """The moment, or the end of the day if the text gives no time."""
    try:
        return end_of(text)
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
    limit: Annotated[int, typer.Option(min=1, max=MOST_HITS, help="The most hits.")] = DEFAULT_LIMIT,
    as_json: options.Json = False,
) -> None:
    """Search past prompts, replies, commands and errors, from all your agents.

    Example: `rem-reflect search "Missing script" --kind error`
    """
    if not (text := options.text_or_stdin(" ".join(words))).strip():
        raise typer.BadParameter("give some words to search for")
    if project is not None and all_projects:
        raise typer.BadParameter("give --project or --all-projects, not both")
    filters = Filters(project, agent, tuple(each.value for each in kind or ()), since or None, until)
    answer(text, filters, limit, all_projects=all_projects, here=here, as_json=as_json)
