"""Keeps out of the store the text that an early purge could not search. `0018_replies.sql` sets the floor."""

from msgspec.structs import replace

from rem_reflect.digest import Kept
from rem_reflect.transcripts import ANSWER_KEY_END

from .database import Database, statements
from .queries import beside

_SQL = beside(__file__)


def get(db: Database) -> float | None:
    """The time up to which replies, answers and errors' causes are left out, or None if none are."""
    floor: float | None = db.execute(_SQL["get"]).fetchone()[0]
    return floor


def above(kept: Kept, floor: float) -> Kept:
    """`kept` without such text from up to `floor`, or with no date."""
    return replace(
        kept,
        prompts={
            key: each
            for key, each in kept.prompts.items()
            if (each.at or 0) > floor or not key.endswith(ANSWER_KEY_END)
        },
        told={key: each for key, each in kept.told.items() if (each.at or 0) > floor},
        with_causes={key: each for key, each in kept.with_causes.items() if (each.at or 0) > floor},
    )


def drop_below(fresh: Database, floor: float) -> None:
    """Deletes from a temporary store the rows that a store with this floor may lack."""
    for statement in statements(_SQL["drop_below"]):
        fresh.execute(statement, (floor,))


def set_for_early_copy(db: Database) -> None:
    """Sets the floor if the attached backup, `copy`, shows a purge from before replies were stored."""
    db.execute(_SQL["set_for_early_copy"])


def take_notice(db: Database) -> bool:
    """Whether the owner is yet to be told that replies are stored. It is true once after the upgrade."""
    return db.execute(_SQL["take_notice"]).rowcount > 0
