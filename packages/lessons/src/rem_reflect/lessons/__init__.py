"""Drafts lessons from sessions and merges them with those already known."""

from importlib import import_module
from typing import TYPE_CHECKING

from ._cost import MOST_CALLS_TO_A_FIX as MOST_CALLS_TO_A_FIX
from ._cost import Aftermath as Aftermath
from ._cost import Cost as Cost
from ._cost import cheapness as cheapness
from ._cost import total_cost as total_cost
from ._model import Call, Draft, Evidence, Instruction, Known, Said, Session, Signature, Speaker
from ._model import Source as Source
from ._model import Told as Told
from ._score import score

# Most commands want only the data types, and these modules compile over a hundred patterns.
_ON_FIRST_USE = {
    "terms": "._words",
    "restates": "._words",
    "is_correction": "._words",
    "is_negative": "._words",
    "names_a_bypass": "._words._wording",
    "ways_around": "._calls._safeguards",
    "own_sentences": "._words",
    "own_words": "._words",
    "headline": "._calls._complaints",
    "diagnose": "._calls._complaints",
    "main_program": "._calls._commands",
    "draft": "._drafts",
    "proven": "._drafts",
    "recognise": "._duplicates",
    "overlap": "._overlap",
    "learned_signature": "._learned_signature",
    "review_instructions": "._instructions",
    "SessionRecords": "._session_records",
    "find_evidence": "._evidence",
    "possible_quotes": "._evidence",
    "runs_rem_reflect": "._own_text",
    "without_own_text": "._own_text",
    "ModelLesson": "._writer",
    "Dropped": "._writer",
    "Finding": "._writer",
    "check_answer": "._writer",
    "event_rank": "._writer",
    "page": "._writer",
    "trouble": "._writer",
}

if TYPE_CHECKING:
    from ._calls._commands import main_program
    from ._calls._complaints import diagnose as diagnose
    from ._calls._complaints import headline
    from ._calls._safeguards import ways_around as ways_around
    from ._drafts import draft, proven
    from ._duplicates import recognise
    from ._evidence import find_evidence as find_evidence
    from ._evidence import possible_quotes as possible_quotes
    from ._instructions import review_instructions
    from ._learned_signature import learned_signature as learned_signature
    from ._overlap import overlap as overlap
    from ._own_text import runs_rem_reflect as runs_rem_reflect
    from ._own_text import without_own_text as without_own_text
    from ._session_records import SessionRecords as SessionRecords
    from ._words import is_correction, own_sentences, restates, terms
    from ._words import is_negative as is_negative
    from ._words import own_words as own_words
    from ._words._wording import names_a_bypass as names_a_bypass
    from ._writer import Dropped, Finding, check_answer, event_rank, page, trouble
    from ._writer import ModelLesson as ModelLesson
else:

    def __getattr__(name: str) -> object:
        if name not in _ON_FIRST_USE:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_ON_FIRST_USE[name], __name__), name)


__all__ = [
    "Call",
    "Draft",
    "Dropped",
    "Evidence",
    "Finding",
    "Instruction",
    "Known",
    "Said",
    "Session",
    "Signature",
    "Speaker",
    "check_answer",
    "draft",
    "event_rank",
    "headline",
    "is_correction",
    "main_program",
    "own_sentences",
    "page",
    "proven",
    "recognise",
    "restates",
    "review_instructions",
    "score",
    "terms",
    "trouble",
]
