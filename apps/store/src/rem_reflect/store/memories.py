"""Memories, and which supersedes which."""

from collections.abc import Iterable, Sequence
from hashlib import blake2b

from msgspec.structs import asdict, replace

from rem_reflect import memory, recall
from rem_reflect.memory import Entry
from rem_reflect.proposals import IN_FORCE, Proposal

from .database import Database
from .queries import beside

_SQL = beside(__file__)


def get(db: Database, entry_id: str) -> Entry | None:
    return next(iter(_select(db, "id = ?", entry_id)), None)


def named(db: Database, part: str, project: str | None) -> list[Entry]:
    """The entries whose id starts or ends with `part`. With a project, only those that apply to it."""
    where = "?1 IN (substr(id, 1, length(?1)), substr(id, -length(?1))) AND (?2 IS NULL OR place IN (?2, ''))"
    return _select(db, where, part, project)


def reaching(db: Database, project: str | None) -> list[Entry]:
    """The entries that apply to the project (with None, all), in any state, oldest first."""
    return _select(db, "?1 IS NULL OR place IN (?1, '')", project)


def same_text(db: Database, text: str, project: str) -> list[Entry]:
    return _select(db, "digest = ? AND place IN (?, '')", text_digest(text), project)


def of_proposal(db: Database, proposal_id: str) -> list[Entry]:
    return _select(db, "proposal = ?", proposal_id)


def predecessors(db: Database, entry_id: str) -> list[Entry]:
    return _select(db, "id IN (SELECT entry FROM retirements WHERE successor = ?)", entry_id)


def successors(db: Database, entry_id: str) -> list[str]:
    return [each for (each,) in db.execute(_SQL["successors"], (entry_id,))]


def lineage(db: Database, entry: Entry) -> list[Entry]:
    """The entry with every earlier and later version of it."""
    return _select(db, _SQL["lineage"], entry.id)


def save(db: Database, entry: Entry) -> None:
    db.execute(_SQL["save"], asdict(entry) | {"digest": text_digest(entry.text)})
    db.execute(_SQL["index"], (" ".join(recall.search_terms(searched(entry))), entry.id))
    db.execute(_SQL["settle"], {"id": entry.id})


def retire(db: Database, entry_id: str, successor: str) -> bool:
    """Records that `successor` replaces the entry. Returns False if that was already recorded."""
    added = db.execute(_SQL["retire"], (entry_id, successor)).rowcount > 0
    db.execute(_SQL["settle"], {"id": entry_id})
    return added


def reopen(db: Database, entry_id: str) -> None:
    db.execute(_SQL["reopen"], (entry_id,))
    db.execute(_SQL["settle"], {"id": entry_id})


def follow(db: Database, proposal: Proposal) -> None:
    """Updates a proposal's entries to match its status, and its main entry to match its text and scope."""
    if proposal.status in IN_FORCE:
        standing = "admitted"
    elif proposal.status == "rejected":
        standing = "rejected"
    else:
        standing = "waiting"
    for entry in of_proposal(db, proposal.id):
        own = {"text": proposal.advice, "scope": proposal.scope} if entry.id == proposal.signature.key else {}
        save(db, replace(entry, standing=standing, **own))


def searched(entry: Entry) -> str:
    """The text by which an entry is found: its own, and its subject if the text spells that differently."""
    return entry.text if entry.subject == entry.spelling else f"{entry.text} ({entry.subject})"


def matching(db: Database, project: str, terms: Sequence[str]) -> list[Entry]:
    return _select(db, _SQL["matching"], recall.any_of(terms), project)


def term_counts(db: Database, terms: Iterable[str]) -> tuple[dict[str, int], int]:
    """How many memories and lessons hold each term, and how many there are."""
    holding = {t: db.execute(_SQL["holding"], {"term": recall.any_of([t])}).fetchone()[0] for t in terms}
    return holding, db.execute(_SQL["total"]).fetchone()[0]


def vector(db: Database, model: str, text: str) -> bytes | None:
    row = db.execute(_SQL["vector"], (_digest(f"{model}\n{text}"),)).fetchone()
    return row[0] if row else None


def save_vector(db: Database, model: str, text: str, value: bytes) -> None:
    db.execute(_SQL["save_vector"], (_digest(f"{model}\n{text}"), value))


def text_digest(text: str) -> int:
    """What finds a memory with the same words again."""
    return _digest(memory.plain(text))


def _digest(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(), digest_size=7).digest())


def _select(db: Database, where: str, *values: object) -> list[Entry]:
    rows = db.execute(_SQL["select"].format(where=where), values)
    return [Entry(**dict(zip(Entry.__struct_fields__, row, strict=True))) for row in rows]
