"""What a hook says to an agent, and in which form. Standard library only, since every prompt loads it."""

from ._agents import AGENTS, FORGETFUL, agent_named, contract
from ._asking import is_time_to_ask, last_asked, request_for_offers, waiting
from ._blocks import guard_reason, index, reminder
from ._model import Block, Delivery, Lesson, Memory, Request
from ._remembering import SLOT_ORDER, first_sentence, joined, pinned, remembered, within
from ._sessions import has_opened, is_withheld, offered, shown

# Each event needs only some of these, so they load on first use.
_LATE = {
    "any_of": "_terms",
    "stem": "_terms",
    "terms": "_terms",
    "bearing": "_fitting",
    "fitting": "_fitting",
    "prompt_terms": "_fitting",
    "explaining": "_commands",
    "guarding": "_commands",
}
TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._commands import explaining, guarding
    from ._fitting import bearing, fitting, prompt_terms
    from ._terms import any_of, terms
    from ._terms import stem as stem
else:

    def __getattr__(name: str) -> object:
        if name not in _LATE:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(__import__(f"{__name__}.{_LATE[name]}", fromlist=[name]), name)


__all__ = [
    "AGENTS",
    "FORGETFUL",
    "SLOT_ORDER",
    "Block",
    "Delivery",
    "Lesson",
    "Memory",
    "Request",
    "agent_named",
    "any_of",
    "bearing",
    "contract",
    "explaining",
    "first_sentence",
    "fitting",
    "guard_reason",
    "guarding",
    "has_opened",
    "index",
    "is_time_to_ask",
    "is_withheld",
    "joined",
    "last_asked",
    "offered",
    "pinned",
    "prompt_terms",
    "remembered",
    "reminder",
    "request_for_offers",
    "shown",
    "terms",
    "waiting",
    "within",
]
