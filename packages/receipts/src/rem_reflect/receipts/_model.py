"""What is observed in each session, and the receipt that the observations add up to."""

from typing import Literal, TypeAlias

from msgspec import Struct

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
