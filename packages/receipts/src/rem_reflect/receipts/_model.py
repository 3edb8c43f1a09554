"""What is noted of each session, and what the notes add up to."""

from typing import Literal, TypeAlias

from msgspec import Struct

Verdict: TypeAlias = Literal["working", "not-working", "too-early", "never-delivered", "not-measurable"]

# A hook's clock is finer than some transcripts' times.
_SLACK_SECONDS = 2


class Observation(Struct, frozen=True, gc=False):
    """A session that had a chance to make one mistake."""

    at: float
    """Its first chance."""
    until: float
    """Its last chance."""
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
        return self.told_at is not None and (moment is None or self.told_at <= moment + _SLACK_SECONDS)


class Acceptance(Struct, frozen=True, kw_only=True):
    drafted: float
    first: float
    """When it came into force. The baseline ends here."""
    since: float
    """When it took its present form. The count starts here."""
    latest: float
    """The owner's last verdict, which answers everything before it."""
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
    causal: bool
