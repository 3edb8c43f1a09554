"""Pages: a model's account of what went wrong in a session."""

from collections.abc import Mapping

import msgspec

from .database import Database
from .queries import beside

_SQL = beside(__file__)


def save(db: Database, page: Mapping[str, object], session: str, lesson: str | None, at: float) -> None:
    text = msgspec.json.encode(page).decode()
    db.execute(_SQL["save"], (page["page_id"], page["agent_id"], session, lesson, at, text))
