"""Lessons from the owner's words: rules stated once, and instructions that had to be repeated."""

from ._acts import different_acts
from ._drafts import draft, restates
from ._notice import notice
from ._own_words import own_words
from ._rewording import same_instruction, topic
from ._speech import is_correction, is_negative
from ._terms import terms
from ._typed import own_sentences

__all__ = [
    "different_acts",
    "draft",
    "is_correction",
    "is_negative",
    "notice",
    "own_sentences",
    "own_words",
    "restates",
    "same_instruction",
    "terms",
    "topic",
]
