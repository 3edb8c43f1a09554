"""Condenses a project's history for a model, and checks the lessons in its answer."""

from ._answers import MAX_REPLY_LENGTH as MAX_REPLY_LENGTH
from ._answers import Answer as Answer
from ._answers import parse_answers as parse_answers
from ._checking import CheckedAnswer as CheckedAnswer
from ._checking import DroppedLesson as DroppedLesson
from ._checking import check_answer as check_answer
from ._dossier import ENOUGH_NEW as ENOUGH_NEW
from ._dossier import KnownLesson as KnownLesson
from ._dossier import build_dossiers as build_dossiers
from ._dossier import new_entries as new_entries
from ._model import Dossier as Dossier
from ._model import Entry as Entry
from ._model import LearnedLesson as LearnedLesson
from ._model import Occurrence as Occurrence
from ._model import Span as Span
from ._rough_size import rough_tokens as rough_tokens

__all__: list[str] = []
