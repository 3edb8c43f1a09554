"""What is observed in each session, and the receipt that the observations add up to."""

from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

Verdict: TypeAlias = Literal["working", "not-working", "too-early", "never-delivered", "not-measurable"]

# Some transcripts round their times, and hooks do not.
_SLACK_SECONDS = 2


class Observation(Struct, frozen=True, gc=False):
    """A session that had a chance to make one mistake."""

    at: float
    """When it first had the chance."""
    until: float
    """When it last had the chance."""
    repeated_at: float | None = None
    """When it first made the mistake."""
    caught: bool = False
    """A guard stopped it."""
    worked_at: float | None = None
    """When the supposedly bad way last worked, unless it failed again afterwards."""

    @property
    def repeated(self) -> bool:
        return self.repeated_at is not None


class Exposure(Observation, frozen=True, gc=False):
    """An observation, with what the session had been told."""

    told_at: float | None = None
    withheld: bool = False
    quoted_at: float | None = None
    """The time of its first quote in the lesson's evidence. `repeated_at` is only what code can recognise."""
    read_until: float | None = None
    """How far a model has read it while it knew the lesson."""

    @property
    def was_read(self) -> bool:
        return self.read_until is not None and self.read_until >= self.until

    def with_quote(self) -> "Exposure":
        """The session, as a repeat if the evidence quotes it."""
        return self if self.repeated or self.quoted_at is None else replace(self, repeated_at=self.quoted_at)

    def knew_by(self, moment: float | None) -> bool:
        """Whether the session had been given the lesson by `moment`, or at all if that is None."""
        return self.told_at is not None and (moment is None or self.told_at <= moment + _SLACK_SECONDS)


class Acceptance(Struct, frozen=True, kw_only=True):
    drafted: float
    first: float
    """When it came into force. The baseline ends here."""
    since: float
    """When its advice, guard or trial last changed. The count starts here."""
    latest: float
    """When the owner last gave a verdict. Only later sessions can send it back for review."""
    trial: bool = False


class Tally(Struct, frozen=True):
    sessions: int
    repeats: int
    interval: tuple[float, float]
    """Holds the true share of sessions that repeat, with 95% confidence."""


class Receipt(Struct, frozen=True, kw_only=True):
    verdict: Verdict
    reason: str
    delivered: int
    before: Tally
    after: Tally
    """In a trial, only the sessions that were told."""
    withheld: Tally | None
    caught: int
    look: int | None
    """How many sessions the latest test was made on."""
    p_value: float | None
    next_look: int | None
    """How many sessions the next test needs; None after the last test."""
    causal: bool
    """A trial showed that the lesson is why the mistake became rarer."""
    set_aside: int = 0
    """1 if the repeat that triggered the draft is left out of `before`, else 0."""
    unrecognised: int = 0
    """The repeats in `before` that only the evidence shows, and that the test leaves out."""
    unread: int = 0
    """Later sessions that are not in `after`, as only a model can see a repeat and none has read them."""
