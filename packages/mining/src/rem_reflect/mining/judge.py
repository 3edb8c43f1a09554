"""The judge: three drafts of a rule, three attempts to refute each, and unanimous or nothing."""

from ._judge_answers import read_draft, read_vote
from ._judge_case import ANGLES, Ask, Case, Rule, calls_left, next_ask, survivors, with_draft, with_vote
from ._judge_evidence import marks, most_relevant

__all__ = [
    "ANGLES",
    "Ask",
    "Case",
    "Rule",
    "calls_left",
    "marks",
    "most_relevant",
    "next_ask",
    "read_draft",
    "read_vote",
    "survivors",
    "with_draft",
    "with_vote",
]
