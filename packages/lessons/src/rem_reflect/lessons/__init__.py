"""Drafts lessons from sessions and merges them with those already known."""

from ._drafting import draft, proven
from ._instructions import Instruction, review_instructions
from ._model import Call, Draft, Evidence, Said, Session, Signature
from ._ranking import score
from ._recognising import Known, recognise

__all__ = [
    "Call",
    "Draft",
    "Evidence",
    "Instruction",
    "Known",
    "Said",
    "Session",
    "Signature",
    "draft",
    "proven",
    "recognise",
    "review_instructions",
    "score",
]
