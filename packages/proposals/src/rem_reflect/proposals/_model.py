"""What waits for a verdict, and what a verdict changes."""

from typing import Literal, TypeAlias

from msgspec import Struct

from rem_reflect.lessons import Signature

Kind: TypeAlias = Literal["lesson", "skill-edit", "finding", "rule", "offer", "memory", "slot"]
Status: TypeAlias = Literal[
    "pending", "tbd", "written", "superseded", "unlisted", "accepted", "review", "rejected", "retired"
]
"""`written`: the project's instructions already say it. `superseded`: the owner later said otherwise,
or it is not found any more.
`unlisted`: kept but not offered: a lesson that Sno did not list, or a finding that suits any project.
`review`: accepted and still delivered, but back in the queue, with the reason in its note.
`retired`: a lesson that was in force until the owner took it out of use.
"""
WAITING: tuple[Status, ...] = ("pending", "review")
IN_FORCE: tuple[Status, ...] = ("accepted", "review")
DECLINED: tuple[Status, ...] = ("rejected", "retired")
"""The owner does not want it, so it is not offered again."""
Scope: TypeAlias = Literal["project", "all"]
Verdict: TypeAlias = Literal["accept", "reject", "tbd", "undo", "retire", "pin", "unpin"]
Via: TypeAlias = Literal["terminal", "agent", "script"]


class Proposal(Struct, frozen=True, kw_only=True):
    id: str
    kind: Kind = "lesson"
    status: Status = "pending"
    source: str
    project: str
    """Where it was learned, whatever its scope."""
    scope: Scope = "project"
    trigger: str
    advice: str
    signature: Signature
    confidence: float = 1.0
    score: float = 0.0
    sessions: int = 0
    note: str = ""
    """For the owner; never delivered."""
    created_at: float
    decided_at: float | None = None
    detail: dict[str, object] = {}
    """What belongs to its kind. Read it with `detail_of` and write it with `with_detail`."""
    guard: bool = False
    """The bad command, or a call that breaks its check, is stopped every time."""
    trial: bool = False
    """It is withheld from a random half of sessions, to see what it causes."""


class Standing(Struct, frozen=True):
    """The fields of a proposal that a verdict sets, and that `undo` restores."""

    status: Status
    scope: Scope
    advice: str
    decided_at: float | None
    guard: bool = False
    trial: bool = False


class Reworded(Struct, frozen=True):
    """A text that a verdict changed."""

    before: str
    after: str


class Decision(Struct, frozen=True, omit_defaults=True):
    """One row of the verdict log."""

    proposal: str
    verdict: Verdict
    at: float
    via: Via
    before: Standing
    after: Standing
    trigger: Reworded | None = None
    check: Reworded | None = None
    """An empty text stands for no check."""
    pinned: bool | None = None
    """True if it pinned the lesson, False if it took the pin away, and otherwise None."""
    reason: str = ""
    """Why the owner gave it, if they said."""


class Refusal(Struct, frozen=True):
    """Why a request was not carried out, in words for the owner."""

    reason: str
