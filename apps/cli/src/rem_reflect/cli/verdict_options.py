"""What is passed to the code that carries out a verdict, and how that code refuses."""

from msgspec import Struct

from rem_reflect.proposals.offers import State

from .refusal import Refused


class Options(Struct, frozen=True):
    """How a verdict was given, beyond the new status of the proposal."""

    undoing: bool = False
    reworded: bool = False
    replace_line: int | None = None
    force: bool = False


class Stalled(Refused):
    """A refusal whose reason is also saved on the offer."""

    def __init__(self, proposal: str, state: State, reason: str) -> None:
        super().__init__(reason)
        self.proposal, self.state = proposal, state
