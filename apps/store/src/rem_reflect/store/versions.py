"""The lines of a session that have not yet been sent, tracked separately for lessons, uploads and memory capture.

Once sent, a part is recorded as the next numbered version of its session.
"""

from msgspec import Struct
from msgspec.structs import asdict

from rem_reflect.lessons import Call, Said, Session

from .database import Database
from .queries import beside

_SQL = beside(__file__)


class UnsentPart(Struct, frozen=True):
    """The lines of a main-loop session after `after_line`. There may be none."""

    purpose: str
    row: int
    agent: str
    session: str
    project: str
    cwd: str
    automated: bool
    last_at: float
    source_row: int
    source_name: str
    file: str
    number: int
    after_line: int
    failures: int
    """Calls that failed since the session last grew."""
    remote: str | None = None
    """The id that the session's own `origin` spells, which may differ from the project's."""


def next_versions(db: Database, purpose: str, since: float, until: float) -> list[UnsentPart]:
    """The unsent part of each session that was last active between `since` and `until`, newest first."""
    rows = db.execute(_SQL["open"], {"purpose": purpose, "since": since, "until": until})
    return [UnsentPart(purpose, *row) for row in rows]


def events(db: Database, version: UnsentPart) -> Session:
    """The part's own prompts and calls, without those that it inherited or that were taken back."""
    values = asdict(version)
    said = tuple(Said(*row) for row in db.execute(_SQL["said"], values))
    calls = tuple(Call(*row) for row in db.execute(_SQL["calls"], values))
    return Session(version.agent, version.session, version.file, version.cwd, said, calls, version.automated)


def loaded_skills(db: Database, version: UnsentPart) -> list[tuple[str, str | None]]:
    """The name and folder of each skill that the session has loaded, in any part, the latest first."""
    return db.execute(_SQL["skills"], (version.row,)).fetchall()


def close(db: Database, version: UnsentPart, through_line: int, outcome: str, run: str, at: float) -> None:
    """Records that the lines up to `through_line` are dealt with, so the next part starts after them."""
    key = (version.purpose, version.agent, version.session)
    db.execute(_SQL["close"], (*key, version.number, through_line, outcome, run, at))
    db.execute(_SQL["forget_failures"], key)


def count_failure(db: Database, version: UnsentPart) -> None:
    key = (version.purpose, version.agent, version.session)
    db.execute(_SQL["fail"], (*key, version.last_at, version.failures + 1))
