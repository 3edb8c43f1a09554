"""The chat sessions in which nothing was taken as the owner's words."""

from collections import Counter

from msgspec import Struct

from rem_reflect.agents import sender_name

from .database import Database
from .queries import beside

_SQL = beside(__file__)


class Unattributed(Struct, frozen=True):
    sessions: int = 0
    senders: list[str] = []
    """Who wrote in them, most frequent first."""


def unattributed(db: Database) -> Unattributed:
    rows = db.execute(_SQL["without_prompts"]).fetchall()
    names = Counter(sender_name(platform, sender) for _, platform, sender in rows)
    return Unattributed(len({row[0] for row in rows}), [name for name, _ in names.most_common() if name])
