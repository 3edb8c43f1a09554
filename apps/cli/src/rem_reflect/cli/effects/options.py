from msgspec import Struct


class Options(Struct, frozen=True):
    """What came with a verdict that the proposal's standing does not tell."""

    undoing: bool = False
    reworded: bool = False
    replace_line: int | None = None
