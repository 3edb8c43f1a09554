"""One search from the command line: whose project it reads, and what it prints."""

from datetime import date, datetime, timedelta

from msgspec.structs import replace

from rem_reflect.store.search_queries import Filters

from .. import caller, terminal
from ..context import Context
from ..refusal import Refused
from ..scope import project_at, project_name, project_named
from .finding import search
from .freshness import updated_indexes
from .hit_text import hits_json, print_hits

DEFAULT_LIMIT, MOST_HITS = 10, 10_000
# The text view folds identical hits, so it asks for more than it shows.
HITS_PER_ENTRY = 4


def end_of(day: str) -> float:
    """The timestamp at which a local day ends. It raises ValueError if the text is not a date alone."""
    return datetime.fromisoformat(str(date.fromisoformat(day.strip()) + timedelta(days=1))).timestamp()


def answer(text: str, filters: Filters, limit: int, *, all_projects: bool, here: bool, as_json: bool) -> None:
    """Prints the hits. The project in `filters` is as the user typed it, or None if they named none."""
    is_confined = here or bool(caller.agent())
    if is_confined and (filters.project is not None or all_projects):
        raise Refused("An agent, and `--here`, search only this folder's project. Others are for the owner.")
    context = Context()
    if not all_projects:
        # A project may be known only from sessions that have not been read yet.
        updated_indexes(context, "")
        db, named = context.db, filters.project
        filters = filters._replace(project=project_at(db, ".") if named is None else project_named(db, named))
    hits = search(context, text, filters, limit if as_json else limit * HITS_PER_ENTRY)
    if as_json:
        terminal.print_json(hits_json(hits))
    elif hits:
        names = {each: project_name(context.db, each) for each in {hit.project for hit in hits} if each}
        hits = [replace(hit, project=names[hit.project]) if hit.project else hit for hit in hits]
        print_hits(hits, text, limit, with_projects=all_projects)
    elif all_projects or is_confined:
        terminal.say("Nothing matches.")
    else:
        place = "this folder's project" if named is None else project_name(db, str(filters.project))
        terminal.say(f"Nothing matches in {place}. `--all-projects` searches the others too.")
