"""What a proposal's `detail` holds about a skill."""

from rem_reflect import reminders
from rem_reflect.host import files
from rem_reflect.proposals import Proposal, SkillDetail, detail_of, with_detail
from rem_reflect.redaction import redact


def read(proposal: Proposal) -> SkillDetail:
    return detail_of(proposal, SkillDetail)


def written(proposal: Proposal, detail: SkillDetail) -> Proposal:
    return with_detail(proposal, detail)


def digest(content: bytes) -> str:
    return files.digest(content)


def redacted(content: bytes) -> str:
    return redact(content.decode("utf-8", "replace"))


def diff(before: bytes | None, after: bytes | None, path: object) -> str:
    """A diff without secrets. Whole files are redacted first, since a hunk may hold only the middle of a key."""
    old, new = (redacted(content or b"").encode() for content in (before, after))
    return reminders.diff(old, new, str(path))
