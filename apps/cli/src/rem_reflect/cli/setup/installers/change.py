"""What `setup` and `uninstall` would do, worked out before anything is written."""

from collections.abc import Callable

from msgspec import Struct, field


class Change(Struct, frozen=True):
    summary: str
    detail: str
    """A diff or the new content, for --dry-run."""
    apply: Callable[[], None]
    """Raises OSError or Refused when it fails. The other changes are still made."""


class Plan(Struct):
    changes: list[Change] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """Warnings, and steps that the owner has to take by hand."""
    refusals: list[str] = field(default_factory=list)
    """Changes that cannot be made, each with its reason."""

    def extend(self, other: "Plan") -> None:
        self.changes += other.changes
        self.notes += other.notes
        self.refusals += other.refusals
