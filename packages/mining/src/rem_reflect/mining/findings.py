"""The twelve miners, and the check on a model's rewording of what they find."""

from ._miners import JUDGED, mine
from ._miners.model import Document, Finding, Hit, Surroundings, Workspace
from ._miners.model import SkillUsage as SkillUsage
from ._miners.session_counts import notice
from ._prose import read_prose

Skill = SkillUsage  # Its name in 0.1.0.

__all__ = [
    "JUDGED",
    "Document",
    "Finding",
    "Hit",
    "Skill",
    "Surroundings",
    "Workspace",
    "mine",
    "notice",
    "read_prose",
]
