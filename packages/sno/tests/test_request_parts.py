import json
import ntpath
import posixpath

import pytest

from rem_reflect import sno
from rem_reflect.lessons import Signature
from rem_reflect.proposals import Decision, Proposal, Standing
from rem_reflect.quotes import Line, Record


def decision(verdict, before="project", after="project", proposal="L-1"):
    standings = (Standing("pending", scope, "advice", None) for scope in (before, after))
    return Decision(proposal, verdict, 60.0, "terminal", *standings)


def proposal(**fields):
    common = {"source": "sno", "project": "shop", "trigger": "t", "advice": "a", "created_at": 0.0}
    return Proposal(signature=Signature("k"), **common, **fields)


@pytest.mark.parametrize(
    ("log", "sent"),
    [
        ([decision("accept")], ("accept", False)),
        ([decision("accept", after="all")], ("accept", True)),
        ([decision("accept", "all", "all")], ("accept", False)),
        ([decision("accept", after="all"), decision("reject", "all", "all")], ("reject", False)),
        ([decision("accept"), decision("reject"), decision("undo")], ("accept", False)),
        ([decision("accept"), decision("undo")], ("tbd", False)),
    ],
)
def test_sno_is_told_the_latest_verdict_that_was_not_undone(log, sent):
    assert sno.verdict_to_send(log) == sent


def test_the_arguments_of_verdicts_and_events():
    assert sno.verdict_arguments("j", "reject", False) == ["rem", "verdict", "j", "reject"]
    assert sno.verdict_arguments("j", "accept", True)[-2:] == ["accept", "--all-projects"]
    event = ["observe", "append", "rsi.lesson", "--agent=codex", "--count=2"]
    assert sno.observe_arguments("rsi.lesson", "codex", count=2) == event


def test_the_history_has_no_quotes_and_only_the_verdicts_on_its_own_edits():
    edit = proposal(id="E-1", kind="skill-edit", detail={"skill": "deploy"})
    known = [proposal(id="L-1", status="review"), edit, proposal(id="M-1", kind="memory")]
    history = sno.history_rows(known, [decision("accept"), decision("reject", proposal="E-1")], [])
    (lesson,), (verdict,) = history["lessons"], history["skill_impact_rows"]
    assert (lesson["status"], lesson["applies_to"], lesson["evidence"]) == (
        "under_review",
        "project:shop",
        [],
    )
    assert (verdict["target"], verdict["verdict"], verdict["at"]) == (
        "deploy",
        "reject",
        "1970-01-01T00:01:00Z",
    )


def test_the_history_is_redacted():
    assert "hunter2hunter2" not in str(sno.history_rows([], [], [{"password": "hunter2hunter2"}]))


def test_usage_tells_lessons_that_were_read_from_those_only_shown():
    reads, shown = sno.usage_rows([("s1", [("L-1", True), ("L-2", False)]), ("s2", [])])
    assert reads == [{"session_id": "s1", "lesson_id": "L-1"}]
    assert shown == [{"session_id": "s1", "lesson_ids": ["L-2"]}]


def test_a_request_is_full_by_sessions_or_by_size():
    assert not sno.is_full(39, 7_999_999)
    assert sno.is_full(40, 0)
    assert sno.is_full(1, 8_000_000)


def test_a_long_version_is_cut_before_a_prompt_or_call_on_a_new_source_line():
    records = [("prompt", 1), ("call", 1), ("result", 2), ("call", 3)]
    for size, kept in [(1_000_000, 3), (10, 4)]:
        lines = [Line(0, Record(kind, source, None, ""), "x" * size) for kind, source in records]
        assert len(list(sno.within_version_limit(lines))) == kept


def test_sno_sets_the_label_limit_only_within_our_bounds():
    assert [sno.label_limit(each) for each in (None, 1, 20_000, 10**9)] == [60_000, 8000, 20_000, 120_000]


@pytest.mark.parametrize(
    ("name", "folder", "reference"),
    [
        ("Ship it", None, "/skills/deploy"),
        ("deploy", None, "/skills/deploy"),
        ("x", "/skills/./deploy/", "/skills/deploy"),
        ("deploy", "/elsewhere/deploy", "/elsewhere/deploy"),
        ("deploy", "relative/deploy", "unresolved:deploy"),
        ("other", None, "unresolved:other"),
    ],
)
def test_a_loaded_skill_is_named_by_its_folder(name, folder, reference):
    entry = sno.CatalogueEntry("/skills/deploy/SKILL.md", "Ship it", "", False, "")
    assert sno.skill_reference(name, folder, [entry], posixpath) == reference


def test_a_windows_folder_matches_with_either_slash():
    entry = sno.CatalogueEntry("C:\\skills\\deploy\\SKILL.md", "deploy", "", False, "")
    assert sno.skill_reference("x", "C:/skills/deploy", [entry], ntpath) == "C:\\skills\\deploy"


def test_sendable_text_has_no_nul_or_lone_surrogate():
    assert sno.sendable("a\0b\ud800😀") == "ab\ufffd😀"


def test_of_two_different_labels_neither_is_believed():
    drop, keep = (
        json.dumps({"decision": each, "outcome": "unknown", "reason": "r"}) for each in ("drop", "keep")
    )
    assert not sno.read_label(f"Here: {drop}", [], whole=True).keep
    both = sno.read_label(f"It says {drop}. Mine: {keep}", [], whole=True)
    assert both == sno.Label.missing("labeler-invalid-response")


def test_a_bad_link_is_skipped_alone():
    links = [{"kind": "lesson", "local_id": "L-1", "judgment_id": each} for each in ("--flag", "j1")]
    checked = sno.check_links(sno.Reply("r", True, tuple(links)))
    assert ([each.judgment_id for each in checked.links], len(checked.skipped)) == (["j1"], 1)
