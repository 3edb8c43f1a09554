"""Runs an ordinary search without Typer, which takes longer to load than the search does to run."""

import sqlite3
from datetime import datetime

from rem_reflect import agents
from rem_reflect.host.settings import SettingsError
from rem_reflect.store.database import StoreError
from rem_reflect.store.search_index import PARTS
from rem_reflect.store.search_queries import Filters

from .. import terminal
from ..refusal import Refused
from .answering import DEFAULT_LIMIT, MOST_HITS, answer, end_of

_FLAGS = ("--all-projects", "--here", "--json")
_WITH_VALUE = ("--project", "--agent", "--kind", "--since", "--until", "--limit")


def answered(arguments: list[str]) -> bool:
    """Whether it printed the hits, given the result of `options_first`.

    If not, the full command is to run: that reads the rarer forms, and explains every failure.
    """
    terminal.prepare()
    try:
        flags, values, text = _parts(arguments)
        limit = int(values.get("--limit", DEFAULT_LIMIT))
        all_projects, here, as_json = (flag in flags for flag in _FLAGS)
        if (
            text.strip() in ("", "-")
            or not 1 <= limit <= MOST_HITS
            or (all_projects and "--project" in values)
        ):
            return False
        answer(text, _filters(values), limit, all_projects=all_projects, here=here, as_json=as_json)
    except (ValueError, OverflowError, OSError, Refused, SettingsError, StoreError, sqlite3.Error):
        return False
    return True


def _parts(arguments: list[str]) -> tuple[set[str], dict[str, str], str]:
    """The flags, the options' values and the query."""
    flags: set[str] = set()
    values: dict[str, str] = {}
    rest = iter(arguments)
    for option in rest:
        if option == "--":
            break
        if option in _FLAGS:
            flags.add(option)
        elif option in _WITH_VALUE and option not in values:
            values[option] = next(rest, "")
        else:
            raise ValueError(option)
    return flags, values, " ".join(rest)


def _filters(values: dict[str, str]) -> Filters:
    agent, kind = agents.named(values.get("--agent", "")), values.get("--kind")
    if ("--agent" in values and not agent) or kind not in (None, *PARTS):
        raise ValueError(values)
    return Filters(
        project=values.get("--project"),
        agent=agent.name if agent else None,
        kinds=(kind,) if kind else (),
        since=datetime.fromisoformat(values["--since"]).timestamp() if "--since" in values else None,
        until=end_of(values["--until"]) if "--until" in values else None,
    )
