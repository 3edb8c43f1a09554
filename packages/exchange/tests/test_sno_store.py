import json

import pytest

from rem_reflect import exchange
from rem_reflect.proposals import LessonDetail, SkillDetail, detail_of
from rem_reflect.reminders import Reminder

LESSON = {
    "lesson_id": "L-1",
    "advice": "Run  the linter.",
    "applies_to": "project:shop",
    "status": "candidate",
}


def read(files):
    content = {path: [json.dumps(row).encode() + b"\n" for row in rows] for path, rows in files.items()}
    return exchange.read_original(content, lambda path: content.get(path, []))


@pytest.mark.parametrize(
    ("theirs", "ours", "verdicts"),
    [
        ("candidate", "pending", []),
        ("rejected", "rejected", ["reject"]),
        ("under_review", "review", ["accept"]),
    ],
)
def test_a_lessons_last_row_gives_its_status(theirs, ours, verdicts):
    [item] = read({"wiki/lessons.jsonl": [LESSON, LESSON | {"status": theirs}]}).reading.records
    assert (item.proposal.status, item.proposal.project, item.proposal.advice) == (
        ours,
        "shop",
        "Run the linter.",
    )
    assert [each.verdict for each in item.verdicts] == verdicts


def test_a_lesson_from_sno_keeps_its_counts_and_its_link():
    row = LESSON | {"judgment_id": "j1", "listed": False, "helped": 2}
    item, link = read({"wiki/lessons.jsonl": [row]}).reading.records
    detail = detail_of(item.proposal, LessonDetail)
    assert (item.proposal.source, detail.listed, detail.helped) == ("sno", False, 2)
    assert link == exchange.Link("lesson", "L-1", "j1")


def test_a_skill_edit_keeps_the_digest_of_the_skill_that_it_was_written_for():
    row = {
        "type": "proposal",
        "proposal_id": "E-1",
        "target": "/skills/ship",
        "line": "Tag first.",
        "target_hashes": {"/skills/ship": "abc"},
    }
    [item] = read({"ledger/skill-impact.jsonl": [row]}).reading.records
    detail = detail_of(item.proposal, SkillDetail)
    assert (detail.skill, detail.edit) == ("ship", Reminder("Tag first."))
    assert (detail.staged.path, detail.staged.sha256) == ("/skills/ship/SKILL.md", "abc")


def test_a_broken_row_is_named_and_the_rest_are_read():
    reading = read({"wiki/lessons.jsonl": ["not an object", LESSON]}).reading
    assert len(reading.records) == 1
    assert reading.skipped[0].startswith("wiki/lessons.jsonl line 1")


def test_a_request_without_a_response_is_listed_as_queued():
    paths = ["staging/a/cloud-request.json", "staging/b/cloud-request.json", "staging/b/cloud-response.json"]
    assert read({path: [{}] for path in paths}).queued == ["a"]
