"""Condenses a project's history for a model, and checks the lessons in its answer."""

from importlib import import_module
from typing import TYPE_CHECKING

from ._model import Dossier as Dossier
from ._model import Entry as Entry
from ._model import LearnedLesson as LearnedLesson
from ._model import Occurrence as Occurrence
from ._model import Span as Span
from ._rough_size import ENOUGH_NEW as ENOUGH_NEW
from ._rough_size import rough_tokens as rough_tokens

# A run only offers to learn, and these modules compile many patterns.
_ON_FIRST_USE = {
    "MAX_REPLY_LENGTH": "._answers",
    "Answer": "._answers",
    "parse_answers": "._answers",
    "CheckedAnswer": "._checking",
    "DroppedLesson": "._checking",
    "check_answer": "._checking",
    "KnownLesson": "._dossier",
    "build_dossiers": "._dossier",
    "new_entries": "._dossier",
}

if TYPE_CHECKING:
    from ._answers import MAX_REPLY_LENGTH as MAX_REPLY_LENGTH
    from ._answers import Answer as Answer
    from ._answers import parse_answers as parse_answers
    from ._checking import CheckedAnswer as CheckedAnswer
    from ._checking import DroppedLesson as DroppedLesson
    from ._checking import check_answer as check_answer
    from ._dossier import KnownLesson as KnownLesson
    from ._dossier import build_dossiers as build_dossiers
    from ._dossier import new_entries as new_entries
else:

    def __getattr__(name: str) -> object:
        if name not in _ON_FIRST_USE:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_ON_FIRST_USE[name], __name__), name)


__all__: list[str] = []
