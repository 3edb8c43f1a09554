"""What a hook says to an agent, and in which form. It stays light, since every prompt loads it."""

from ._agents import AGENTS, FORGETFUL, agent_named, contract
from ._blocks import CLOSE as CLOSE
from ._blocks import OPEN as OPEN
from ._blocks import evidence_command as evidence_command
from ._blocks import guard_reason, index, reminder
from ._blocks import inert as inert
from ._model import Block, Delivery, Lesson, Memory, Request
from ._model import FileEdit as FileEdit
from ._model import Rule as Rule
from ._model import Stop as Stop
from ._sections import OPENING_MEMORIES as OPENING_MEMORIES
from ._sections import SLOT_ORDER, first_sentence, joined, pinned, remembered, within
from ._sections import always_dropped as always_dropped
from ._sections import opening_block as opening_block
from ._sessions import Reply as Reply
from ._sessions import has_opened, is_withheld, offered, shown
from ._sessions import needs_opening as needs_opening
from ._sessions import reply_at_start as reply_at_start
from ._sessions import reply_to_prompt as reply_to_prompt
from ._sessions import wants_memories as wants_memories

# Each event needs only some of these, so they load on first use.
_LAZY_MODULES = {
    "any_of": "_terms",
    "search_terms": "_terms",
    "terms_as_asked": "_terms",
    "stem": "_stem",
    "terms": "_terms",
    "bearing": "_relevance",
    "fitting": "_relevance",
    "prompt_terms": "_relevance",
    "evidence_phrases": "_phrases",
    "frequent_words": "_phrases",
    "explaining": "_commands",
    "guarding": "_commands",
    "guarding_by_folder": "_commands",
    "lesson_ids": "_enforcing",
    "parsed": "_enforcing",
    "reason_to_continue": "_enforcing",
    "ruling": "_enforcing",
    "has_failed": "_transcript_ends",
    "read_stop_first": "_transcript_ends",
    "skills_named": "_turns",
    "skills_read": "_turns",
    "starts_turn": "_turns",
    "is_time_to_ask": "_queue_notices",
    "last_asked": "_queue_notices",
    "request_for_offers": "_queue_notices",
    "how_to_propose": "_queue_notices",
    "waiting": "_queue_notices",
    "audience": "_audience",
    "imported_paths": "_told_by_files",
    "told_by_file": "_told_by_files",
}
TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._audience import audience as audience
    from ._commands import explaining, guarding
    from ._commands import guarding_by_folder as guarding_by_folder
    from ._enforcing import lesson_ids as lesson_ids
    from ._enforcing import parsed as parsed
    from ._enforcing import reason_to_continue as reason_to_continue
    from ._enforcing import ruling as ruling
    from ._phrases import evidence_phrases as evidence_phrases
    from ._phrases import frequent_words as frequent_words
    from ._queue_notices import how_to_propose as how_to_propose
    from ._queue_notices import is_time_to_ask, last_asked, request_for_offers, waiting
    from ._relevance import bearing, fitting, prompt_terms
    from ._stem import stem as stem
    from ._terms import any_of, terms
    from ._terms import search_terms as search_terms
    from ._terms import terms_as_asked as terms_as_asked
    from ._told_by_files import imported_paths as imported_paths
    from ._told_by_files import told_by_file as told_by_file
    from ._transcript_ends import has_failed as has_failed
    from ._transcript_ends import read_stop_first as read_stop_first
    from ._turns import skills_named as skills_named
    from ._turns import skills_read as skills_read
    from ._turns import starts_turn as starts_turn
else:

    def __getattr__(name: str) -> object:
        if name not in _LAZY_MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(__import__(f"{__name__}.{_LAZY_MODULES[name]}", fromlist=[name]), name)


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
