"""The rows of a request that tell Sno about our lessons and skill edits. No quote goes with them."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime
from typing import Any

from rem_reflect.proposals import Decision, Proposal, SkillDetail, detail_of
from rem_reflect.redaction import redact_json

_STATUSES = {"accepted": "accepted", "review": "under_review", "rejected": "rejected", "retired": "rejected"}


def history_rows(
    proposals: Sequence[Proposal], log: Iterable[Decision], pages: Sequence[Mapping[str, object]]
) -> dict[str, Any]:
    """A request's redacted `history`, from the proposals and pages that may be sent, and the verdict log."""
    edits = {each.id: each for each in proposals if each.kind == "skill-edit"}
    history: dict[str, Any] = {
        "pages": list(pages),
        "lessons": [_lesson_row(each) for each in proposals if each.kind == "lesson"],
        "proposals": [
            _edit_row("proposal", each, each.created_at) | {"summary": each.advice} for each in edits.values()
        ],
        "skill_impact_rows": [
            _edit_row("verdict", edits[each.proposal], each.at) | {"verdict": each.verdict}
            for each in log
            if each.proposal in edits
        ],
    }
    return {name: redact_json(rows) for name, rows in history.items()}


def usage_rows(
    sessions: Iterable[tuple[str, Sequence[tuple[str, bool]]]],
) -> tuple[list[dict[str, Any]], list[dict[str, Any]]]:
    """A request's `usage_reads` and `usage_shown`.

    Each of `sessions` is a session's id and its lessons, as (lesson id, whether it was read in full).
    """
    reads: list[dict[str, Any]] = []
    shown: list[dict[str, Any]] = []
    for session, lessons in sessions:
        reads += [{"session_id": session, "lesson_id": lesson} for lesson, read in lessons if read]
        if only_shown := [lesson for lesson, read in lessons if not read]:
            shown.append({"session_id": session, "lesson_ids": only_shown})
    return reads, shown


def _lesson_row(lesson: Proposal) -> dict[str, object]:
    return {
        "lesson_id": lesson.id,
        "status": _STATUSES.get(lesson.status, "candidate"),
        "applies_to": "general" if lesson.scope == "all" else f"project:{lesson.project}",
        "project_id": lesson.project,
        "situation": {"task_type": lesson.source, "trigger": lesson.trigger, "tools": []},
        "advice": lesson.advice,
        "count": lesson.sessions,
        "evidence": [],
    }


def _edit_row(kind: str, edit: Proposal, at: float) -> dict[str, object]:
    when = f"{datetime.fromtimestamp(at, UTC):%Y-%m-%dT%H:%M:%SZ}"
    return {"type": kind, "proposal_id": edit.id, "target": detail_of(edit, SkillDetail).skill, "at": when}
