"""The twelve miners. Each gives findings with their rows and one change to make."""

from collections.abc import Iterable

from . import activity, corrections, friction, upkeep
from .model import Finding, Surroundings
from .session_counts import SessionCounts

JUDGED = ("claude-md-drift", "correction-clusters")
"""The miners whose findings the judge may turn into rules."""


def mine(noticed: Iterable[SessionCounts], around: Surroundings) -> list[Finding]:
    """The findings of all twelve miners. `noticed` has one item for each session, without subagents."""
    sessions = list(noticed)
    return [
        *friction.hook_friction(sessions),
        *friction.user_rejections(sessions),
        *friction.hook_failures(around.failed_hooks),
        *upkeep.unused_skills(around),
        *activity.error_rate(sessions),
        *corrections.corrections(sessions),
        *activity.tool_sequences(sessions),
        *upkeep.instruction_drift(sessions, around),
        *upkeep.memory_hygiene(around),
        *corrections.correction_clusters(sessions),
        *activity.session_friction(sessions),
        *upkeep.dormant_workspaces(around),
    ]
