"""Session versions: for each purpose, the part of a session that no model has had yet."""

from msgspec import Struct
from msgspec.structs import asdict

from rem_reflect.lessons import Call, Said, Session

from .database import Database
from .queries import beside

_SQL = beside(__file__)


class Version(Struct, frozen=True):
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


def next_versions(db: Database, purpose: str, since: float, until: float) -> list[Version]:
    """For each session that was last active in the span, newest first."""
    rows = db.execute(_SQL["open"], {"purpose": purpose, "since": since, "until": until})
    return [Version(purpose, *row) for row in rows]


def events(db: Database, version: Version) -> Session:
    """The version's own prompts and calls: none that it inherited or that were taken back."""
    values = asdict(version)
    said = tuple(Said(*row) for row in db.execute(_SQL["said"], values))
    calls = tuple(Call(*row) for row in db.execute(_SQL["calls"], values))
    return Session(version.agent, version.session, version.file, version.cwd, said, calls, version.automated)


def loaded_skills(db: Database, version: Version) -> list[tuple[str, str | None]]:
    """Name and folder, the latest first. A skill stays loaded from one version to the next."""
    return db.execute(_SQL["skills"], (version.row,)).fetchall()


def close(db: Database, version: Version, through_line: int, outcome: str, run: str, at: float) -> None:
    key = (version.purpose, version.agent, version.session)
    db.execute(_SQL["close"], (*key, version.number, through_line, outcome, run, at))
    db.execute(_SQL["forget_failures"], key)


def count_failure(db: Database, version: Version) -> None:
    key = (version.purpose, version.agent, version.session)
    db.execute(_SQL["fail"], (*key, version.last_at, version.failures + 1))
