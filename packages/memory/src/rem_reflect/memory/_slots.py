"""The eight slots. What a person or an agent wrote is kept apart from what the Stop hook adds."""

from collections.abc import Iterable

from msgspec import Struct


class _Kind(Struct, frozen=True):
    cap: int
    is_global: bool
    description: str


SLOTS = {
    "user_preferences": _Kind(2000, True, "Your lasting habits"),
    "guidance": _Kind(1500, False, "What the next session should focus on"),
    "pending_items": _Kind(2000, False, "Unfinished work"),
    "tool_guidelines": _Kind(1500, True, "Which tools to use, and in what order"),
    "persona": _Kind(1000, True, "The agent's role and voice"),
    "project_context": _Kind(3000, False, "Architecture and commands"),
    "self_notes": _Kind(1500, False, "Guesses and dead ends"),
    "session_patterns": _Kind(1500, False, "Recurring behaviour"),
}
"""The most important first."""


class Slot(Struct, frozen=True):
    project: str
    """Empty for a global slot."""
    name: str
    written: str = ""
    automatic: str = ""
    read_only: bool = False
    author: str = ""
    edited_at: float | None = None

    @property
    def cap(self) -> int:
        return SLOTS[self.name].cap

    @property
    def content(self) -> str:
        return "\n".join(filter(None, (self.written, self.automatic)))


def visible(stored: Iterable[Slot], project: str) -> dict[str, Slot]:
    """The eight slots as the project sees them. Its own slot hides the global one of the same name."""
    slots = {name: Slot("" if kind.is_global else project, name) for name, kind in SLOTS.items()}
    reaching = (each for each in stored if each.project in ("", project))
    return slots | {each.name: each for each in sorted(reaching, key=lambda each: each.project)}


def fitted(written: str, lines: list[str], cap: int) -> str:
    """The newest whole lines that fit beside the written text."""
    # Each line costs a line break too, except the first line of an otherwise empty slot.
    room = cap - len(written) if written else cap + 1
    kept = list[str]()
    for line in reversed(lines):
        if (room := room - len(line) - 1) < 0:
            break
        kept.insert(0, line)
    return "\n".join(kept)
