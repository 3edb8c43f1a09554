"""What a proposal's `detail` holds about a skill."""

from hashlib import sha256

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from rem_reflect import reminders
from rem_reflect.proposals import Proposal
from rem_reflect.redaction import redact


class Staged(Struct, frozen=True):
    """The file as it was when the edit was proposed."""

    path: str
    sha256: str
    redacted: str


class Applied(Struct, frozen=True):
    edit: reminders.Edit
    backups: dict[str, str]
    """For each changed file, the name of its copy from before the edit."""


class Record(Struct, frozen=True):
    skill: str = ""
    edit: reminders.Edit | None = None
    staged: Staged | None = None
    applied: Applied | None = None
    replaced: str | None = None
    """The reminder that gave way at the last accept."""
    writes: tuple[tuple[str, str], ...] = ()
    """The digests before and after each of our writes, which tell our changes from the owner's."""
    skill_md: str | None = None
    created: tuple[str, ...] = ()
    diff: str = ""
    notes: tuple[str, ...] = ()


def read(proposal: Proposal) -> Record:
    return msgspec.convert(proposal.detail, Record)


def written(proposal: Proposal, record: Record) -> Proposal:
    return replace(proposal, detail=proposal.detail | msgspec.to_builtins(record))


def digest(content: bytes) -> str:
    return sha256(content).hexdigest()


def redacted(content: bytes) -> str:
    return redact(content.decode("utf-8", "replace"))


def diff(before: bytes | None, after: bytes | None, path: object) -> str:
    """Whole files are redacted first, since a hunk may hold only the middle of a key."""
    old, new = (redacted(content or b"").encode() for content in (before, after))
    return reminders.diff(old, new, str(path))
