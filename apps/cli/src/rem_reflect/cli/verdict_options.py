from msgspec import Struct

from rem_reflect.proposals.offers import State

from .refusal import Refused


class Options(Struct, frozen=True):
    """What came with a verdict that the proposal's standing does not tell."""

    undoing: bool = False
    reworded: bool = False
    replace_line: int | None = None
    force: bool = False


class Stalled(Refused):
    """A refusal that leaves its reason on the offer."""

    def __init__(self, proposal: str, state: State, reason: str) -> None:
        super().__init__(reason)
        self.proposal, self.state = proposal, state
