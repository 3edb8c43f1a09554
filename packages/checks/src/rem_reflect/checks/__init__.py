"""Rules for coding agents in plain sentences, judged over their commands and edits."""

from ._edits import patch_edits as patch_edits
from ._events import Command, Edit, Event, Finish, Patch, Prompt, Result, Skill, Start
from ._judge import Judgement, Outcome, judge
from ._judge import matters as matters
from ._sentences import FORMS as FORMS
from ._sentences import Check, Unparsed, parse
from ._sentences import guard as guard

__all__ = [
    "Check", "Command", "Edit", "Event", "Finish", "Judgement", "Outcome", "Patch", "Prompt", "Result", "Skill",
    "Start", "Unparsed", "judge", "parse",
]  # fmt: skip
