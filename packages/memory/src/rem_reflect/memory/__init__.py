"""Facts, their capture and their ranking; and slots."""

from importlib import import_module
from typing import TYPE_CHECKING

from ._slots import SLOTS, Slot, visible

# The Stop hook needs only the slots.
_ON_FIRST_USE = {
    **dict.fromkeys(("Entry", "Refusal", "WriteRefusal", "corrected", "plain", "remembered"), "._facts"),
    **dict.fromkeys(("Ask", "Captured", "Fact", "Turn", "capture", "window"), "._capture"),
    **dict.fromkeys(("SlotEdit", "edited", "reverted"), "._slot_edits"),
    **dict.fromkeys(("Work", "kept_current"), "._slot_upkeep"),
    **dict.fromkeys(("best", "fused", "keyword_scores"), "._scores"),
    "resolve": "._calendar",
}

if TYPE_CHECKING:
    from ._calendar import resolve
    from ._capture import Ask, Captured, Fact, Turn, capture, window
    from ._facts import Entry, Refusal, corrected, plain, remembered
    from ._facts import WriteRefusal as WriteRefusal
    from ._scores import best, fused, keyword_scores
    from ._slot_edits import SlotEdit, edited, reverted
    from ._slot_upkeep import Work, kept_current
else:

    def __getattr__(name: str) -> object:
        if name not in _ON_FIRST_USE:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_ON_FIRST_USE[name], __name__), name)


__all__ = [
    "SLOTS",
    "Ask",
    "Captured",
    "Entry",
    "Fact",
    "Refusal",
    "Slot",
    "SlotEdit",
    "Turn",
    "Work",
    "best",
    "capture",
    "corrected",
    "edited",
    "fused",
    "kept_current",
    "keyword_scores",
    "plain",
    "remembered",
    "resolve",
    "reverted",
    "visible",
    "window",
]
