"""What a replay finds, for one session and summed over many."""

from collections.abc import Iterable

from msgspec import Struct

_MAX_EXAMPLES = 5
_FEWEST_TURNS_TO_WARN = 4


class Chance(Struct, frozen=True, gc=False):
    """A call or a turn's end at which a check was kept or broken."""

    at: float
    file: str
    line: int
    turn: int
    broken: bool
    quote: str = ""
    """For a break, the redacted command, path or added line."""
    outcome: str | None = None
    asked: bool = False
    """The owner's words in that turn named what the check forbids."""


class Replayed(Struct):
    """One check in one session."""

    agent: str
    session: str
    chances: list[Chance] = []
    unseen: int = 0
    """Calls and turns that were left out, since the transcript no longer shows enough of them."""
    turns: int = 0
    """Turns with a command or an edit."""


class Example(Struct, frozen=True):
    agent: str
    session: str
    file: str
    line: int
    at: float
    quote: str
    outcome: str | None
    asked: bool


class Audit(Struct, frozen=True):
    """One check over many sessions."""

    chances: int
    breaks: int | None
    """None if there were calls to judge and the transcripts show none of them."""
    sessions: int
    """Those with a break."""
    examples: list[Example]
    """The newest break of each session, for the newest sessions."""
    left_out: int
    asked_for: int
    """Breaks where the owner's words named what the check forbids."""
    turns: int
    turns_broken: int

    @property
    def fires_on_most_turns(self) -> bool:
        return self.turns >= _FEWEST_TURNS_TO_WARN and self.turns_broken > self.turns / 2


def summed(sessions: Iterable[Replayed]) -> Audit:
    found = list(sessions)
    chances = sum(len(each.chances) for each in found)
    left_out = sum(each.unseen for each in found)
    broken = [(each, breaks) for each in found if (breaks := [c for c in each.chances if c.broken])]
    examples = [_example(each, breaks[-1]) for each, breaks in broken]
    return Audit(
        chances=chances,
        breaks=None if left_out and not chances else sum(len(breaks) for _, breaks in broken),
        sessions=len(broken),
        examples=sorted(examples, key=lambda each: -each.at)[:_MAX_EXAMPLES],
        left_out=left_out,
        asked_for=sum(chance.asked for _, breaks in broken for chance in breaks),
        turns=sum(each.turns for each in found),
        turns_broken=sum(len({chance.turn for chance in breaks}) for _, breaks in broken),
    )


def _example(found: Replayed, chance: Chance) -> Example:
    where = (found.agent, found.session, chance.file, chance.line, chance.at)
    return Example(*where, chance.quote, chance.outcome, chance.asked)
