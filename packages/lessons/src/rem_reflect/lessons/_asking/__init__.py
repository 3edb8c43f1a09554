"""Lessons from a model: which sessions to ask about, and what may be kept of an answer."""

from ._answers import Dropped, Finding, check_answer
from ._pages import page
from ._troubles import event_rank, trouble

__all__ = ["Dropped", "Finding", "check_answer", "event_rank", "page", "trouble"]
