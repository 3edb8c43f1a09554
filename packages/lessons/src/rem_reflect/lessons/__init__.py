"""Drafts lessons from sessions and merges them with those already known."""

from importlib import import_module
from typing import TYPE_CHECKING

from ._model import Call, Draft, Evidence, Instruction, Known, Said, Session, Signature, Speaker
from ._ranking import score

# Most commands want only the data types, and these modules compile over a hundred patterns.
_ON_FIRST_USE = {
    "terms": "._words",
    "restates": "._words",
    "is_correction": "._words",
    "own_sentences": "._words",
    "headline": "._calls",
    "main_program": "._calls",
    "draft": "._drafting",
    "proven": "._drafting",
    "recognise": "._recognising",
    "review_instructions": "._instructions",
    "Dropped": "._asking",
    "Finding": "._asking",
    "check_answer": "._asking",
    "event_rank": "._asking",
    "page": "._asking",
    "trouble": "._asking",
}

if TYPE_CHECKING:
    from ._asking import Dropped, Finding, check_answer, event_rank, page, trouble
    from ._calls import headline, main_program
    from ._drafting import draft, proven
    from ._instructions import review_instructions
    from ._recognising import recognise
    from ._words import is_correction, own_sentences, restates, terms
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
