"""How much has happened in a project since `learn` last read it, counted without reading any session back."""

from .database import Database
from .queries import beside

_SQL = beside(__file__)


def events_by_agent(db: Database, project: str) -> dict[str, int]:
    """How many messages and failed calls each agent's sessions have gained, the most first."""
    return dict(db.execute(_SQL["by_agent"], {"project": project}))
