"""Lessons from a model: which sessions to ask about, and what may be kept of an answer."""

from ._answers import Dropped, ModelLesson, check_answer
from ._pages import page
from ._troubles import event_rank, trouble

Finding = ModelLesson
"""The name that 0.1.0 promised. Everywhere else, a finding is what a miner reports."""

__all__ = ["Dropped", "Finding", "ModelLesson", "check_answer", "event_rank", "page", "trouble"]
