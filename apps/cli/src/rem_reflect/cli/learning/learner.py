"""Learning one project through a model: each dossier is asked in turn, with the lessons so far."""

from collections.abc import Callable, Sequence

from msgspec import Struct
from returns.pipeline import is_successful

from rem_reflect import learn
from rem_reflect.learn import Dossier

from ..context import Context
from ..models.gateway import Models, Question
from ..prompt_files import read_prompt
from .answers import Outcome, take_reply
from .dossiers import unread_dossiers


class Learned(Struct, frozen=True):
    outcomes: list[Outcome]
    """One for each dossier that was answered."""
    problem: str | None = None
    """Why the rest of the history was not read. It stays new for the next time."""


def learn_weekly(context: Context, models: Models, project: str) -> Learned:
    """Learns the project through the agreed destination, if enough of it is new."""
    return learn_project(context, models, unread_dossiers(context, project, at_least=learn.ENOUGH_NEW))


def learn_project(
    context: Context,
    models: Models,
    dossiers: Sequence[Dossier],
    *,
    confirmed: str | None = None,
    since: float | None = None,
    on_answer: Callable[[], None] = lambda: None,
) -> Learned:
    """Asks about one project's dossiers, and queues their lessons. It stops at the first call that fails.

    `confirmed` is the provider that the owner has just said yes to. Without it, the weekly agreement decides.
    """
    if models.dry_run:
        failures = [models.ask(_question(each, confirmed)).failure() for each in dossiers]
        return Learned([], next((each.reason for each in failures if each.kind != "dry-run"), None))
    outcomes: list[Outcome] = []
    sent: set[str] = set()
    while dossiers:
        dossier = dossiers[0]
        reply = models.ask(_question(dossier, confirmed))
        if not is_successful(reply):
            return Learned(outcomes, reply.failure().reason)
        taken = take_reply(context, dossier, reply.unwrap())
        if not is_successful(taken):
            return Learned(outcomes, taken.failure())
        outcomes.append(taken.unwrap())
        on_answer()
        sent.update(entry.key for entry in dossier.entries)
        if len(dossiers) == 1:
            break
        dossiers = unread_dossiers(context, dossier.project, since, just_sent=sent)
    return Learned(outcomes)


def _question(dossier: Dossier, confirmed: str | None) -> Question:
    return Question(
        purpose="learn" if confirmed else "weekly-learn",
        agents=dossier.agents,
        system=read_prompt(__file__, "learn-system.md"),
        prompt=dossier.text,
        about=dossier.project,
        confirmed=confirmed,
    )
