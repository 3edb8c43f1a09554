"""The offer of `learn` that ends a run by hand. It builds no dossier and starts no program."""

import shlex
from collections.abc import Sequence
from contextlib import suppress

from msgspec import Struct

from rem_reflect import consent, learn
from rem_reflect.oneshots import CLIS
from rem_reflect.store import dossiers, unlearned
from rem_reflect.store.scope import top_folder

from .. import scope
from ..context import Context
from ..models import providers
from ..models.providers import agent_cli
from ..refusal import Refused
from ..terminal import say


class Offer(Struct, frozen=True):
    project: str
    """What to call it after `--project`."""
    is_here: bool
    """Whether it is the current folder's project."""
    tokens: int
    destination: str | None
    """None if there is no provider and no agent's program."""


def offer(context: Context) -> Offer | None:
    """The offer for this folder's project, or else the busiest that has something new; None if there is none."""
    projects, here = dossiers.sessions_by_project(context.db), scope.project_at(context.db, ".")
    for project in [here] if here in projects else projects:
        by_agent = unlearned.events_by_agent(context.db, project)
        events = sum(by_agent.values())
        if events >= learn.ENOUGH_NEW or (events and not dossiers.read_and_cited(context.db, project)[0]):
            name = _name_to_type(context, project)
            return Offer(
                name, project == here, learn.rough_tokens(events), _destination(context, [*by_agent])
            )
    return None


def print_offer(offer: Offer) -> None:
    project = [] if offer.is_here else ["--project", offer.project]
    size = f"roughly {offer.tokens:,} tokens"
    if offer.destination:
        flags, what = project, f"It would send {size} to {offer.destination}, and asks first."
    else:
        flags, what = [*project, "--print"], f"It prints {size} for any chat window, and sends nothing."
    say(
        "A model finds more, by reading the whole history: ",
        (shlex.join(["rem-reflect", "learn", *flags]), "bold"),
    )
    say(what, indent=2)


def _name_to_type(context: Context, project: str) -> str:
    """The project's name or, if that is not enough to find it, its folder. The id is the last resort."""
    for name in (scope.project_name(context.db, project), top_folder(context.db, project)):
        with suppress(Refused):
            if name and not name.startswith("-") and scope.project_named(context.db, name) == project:
                return name
    return project


def _destination(context: Context, authors: Sequence[str]) -> str | None:
    """The `provider` setting, or else the installed agent that wrote most. `learn` also checks its login."""
    installed = (name for name in (*authors, *CLIS) if name in CLIS and agent_cli.find_program(context, name))
    provider = context.settings.provider or next(installed, None)
    return provider and consent.destination(provider, providers.hosts(context, provider))
