"""A model's lesson as a page, with the fields of the pages that Sno writes."""

from collections.abc import Sequence
from datetime import UTC, datetime

from ._answers import ModelLesson


def page(
    finding: ModelLesson,
    page_id: str,
    project: str,
    version: int,
    skills: Sequence[str],
    skill_folder: str | None,
) -> dict[str, object]:
    answer, newest = finding.answer, max(finding.draft.evidence, key=lambda each: each.at)
    trace, seen = f"{newest.session}.v{version}", datetime.fromtimestamp(newest.at, UTC)
    summary = answer.summary or answer.advice
    tools = sorted({line.record.tool for line, _ in finding.quotes} - {""})
    return {
        "page_id": page_id,
        "summary": summary,
        "class": answer.fault,
        "root_cause": {
            "subject": answer.trigger,
            "relation": "caused",
            "fact": answer.because or summary,
            "valid_at": seen.date().isoformat(),
            "evidence_pages": [],
            "evidence_traces": [trace],
        },
        "fix": answer.advice,
        "scenario": {
            "task_type": answer.task_type or answer.trigger,
            "trigger": answer.trigger,
            "tools": tools,
        },
        "skills_used": list(skills),
        "skills_observed": list(skills),
        "skill_target": skill_folder,
        "knowledge_used": [],
        "outcome": "fail",
        "agent_id": newest.agent,
        "project_id": project,
        "evidence": [trace],
        "citations": [
            {"trace_id": trace, "line_start": line.number, "line_end": line.number, "quote": quote}
            for line, quote in finding.quotes
        ],
        "counter_examples": "not searched",
        "superseded": False,
        "body": "\n\n".join(filter(None, (answer.summary, answer.because, answer.advice))) + "\n",
        "count": 1,
        "task_ids": [newest.session],
        "last_seen": seen.strftime("%Y-%m-%dT%H:%M:%SZ"),
    }
