"""Sno's replies, through real runs against the stand-in."""

import json
import shutil

import pytest

from rem_reflect import sno
from rem_reflect.cli.cloud.reply import apply_reply, check_reply
from rem_reflect.cli.context import Context
from rem_reflect.host.sources import Home
from support.sno_replies import ADVICE, cite, half, judgment, lesson, page, proposal, reading
from support.sno_stand_in import install_sno
from support.stories import claude_session

pytestmark = pytest.mark.slow

STEPS = ("Build into C:\\new please", ("npm test", 1, 'npm error Missing script: "test"\nSee the log'))
SKILL_MD = "---\nname: testing\ndescription: How to test\n---\n\nRun the tests.\n"


class Cloud:
    def __init__(self, machine, mode="rem-enhanced", **reply):
        self.machine, self.mode = machine, mode
        self.root = machine.repository("shop", "git@example.com:acme/shop.git")
        self.file = claude_session(machine.home, self.root, STEPS, name="s1")
        self.skill = machine.home / ".claude" / "skills" / "testing"
        self.skill.mkdir(parents=True)
        (self.skill / "SKILL.md").write_text(SKILL_MD)
        self.sno = install_sno(machine, mode=mode, rows={"R2": "off", "R4": "off"})
        self.sno.script("judge", [{"reply": reply}])
        self.output = machine.run("run").stdout
        assert self.sno.rejections == []
        [self.request] = self.sno.requests

    def answer(self, links=(), run="night", **lists):
        """Applies one more reply to the request that was sent."""
        body = {"schema_version": 1, "run_id": run, "history_acknowledged": True}
        body |= {"history_links": links, "halves": [half(**lists)]}
        lines = {2: (1, "owner", 1.0), 3: (2, "agent", 2.0), 4: (3, "tool", 3.0)}
        source = sno.TraceSource("claude-code", "s1", str(self.file), "example.com/acme/shop", lines)
        context = Context(store=self.machine.store, home=Home(self.machine.home))
        reply, request = check_reply(run, json.dumps(body).encode()).unwrap(), json.dumps(self.request)
        try:
            return " ".join(apply_reply(context, request.encode(), reply, {"s1.v1": source}, self.mode))
        finally:
            context.db.close()

    def statuses(self):
        return dict(self.machine.rows("SELECT id, status FROM proposals WHERE source = 'sno'"))

    def detail(self):
        return json.loads(self.machine.rows("SELECT detail FROM proposals WHERE id = 'L-p1'")[0][0])

    def everything(self):
        tables = ("proposals", "evidence", "pages", "page_quotes", "cloud_links", "read_judgments", "notes")
        return [self.machine.rows(f"SELECT * FROM {table}") for table in tables]


@pytest.fixture
def cloud(machine):
    return Cloud(machine)


def test_a_verified_lesson_takes_effect_in_a_run_and_reject_removes_it(machine):
    invented = lesson(5, True, lesson_id="L-bad", evidence=[cite("never said")])
    good = lesson(verified=True, count=40, project_id="elsewhere", applies_to="project:elsewhere")
    cloud = Cloud(machine, halves=[half(pages=[None, page()], lessons=[invented, good])])
    said = " ".join(cloud.output.split())
    assert "rem-reflect reject L-p1" in said
    assert "Skipped Sno's lesson L-bad" in said
    assert "Skipped Sno's page 1 of claude-code" in said
    shown = machine.json("show", "L-p1")
    assert (shown["status"], shown["sessions"], shown["project"]) == ("accepted", 1, "example.com/acme/shop")
    assert [(each["line"], each["speaker"]) for each in shown["evidence"]] == [(3, "tool")]
    assert machine.rows("SELECT * FROM verdicts") == []
    failure = {"tool_name": "Bash", "tool_input": {"command": "npm test"}, "error": STEPS[1][2]}
    assert ADVICE in machine.context(cloud.root, "tool-failed", **failure)
    machine.run("reject", "L-p1")
    assert ADVICE not in machine.context(cloud.root, session="later")
    assert cloud.sno.called("rem", "verdict", judgment(2), "reject")


def test_a_verified_lesson_is_told_in_full_and_as_snos_until_the_owner_accepts_it(machine):
    reasons = {"because": "No script.", "expected_result": "They run.", "success_criteria": "Exit 0."}
    cloud = Cloud(machine, halves=[half(lessons=[lesson(verified=True, **reasons)])])
    for command in ("lesson", "show"):
        said = machine.run(command, "L-p1", cwd=cloud.root).stdout
        assert all(text in said for text in [*reasons.values(), "no verdict from the owner"])
    assert reasons.items() <= machine.json("show", "L-p1").items()
    assert "L-p1 (verified by Sno, no verdict from the owner)" in machine.context(cloud.root)
    machine.run("accept", "L-p1")
    assert "accepted by the owner:\n- L-p1 · When" in machine.context(cloud.root, session="later")


def test_both_reports_have_what_sno_said(machine):
    ranked = [
        None,
        {"trace_id": "unsent"},
        {"trace_id": "s1.v1", "jev_outcome": "fail", "fail_probability": 0.91},
    ]
    pages = [page(fix="Use pnpm"), page(page_id="p2", summary="Invented", citations=[cite("never said")])]
    Cloud(
        machine,
        halves=[half(log_entry="One <b> pattern.", attention=ranked, pages=pages, lessons=[lesson()])],
    )
    machine.run("report")
    reports = [each.read_text() for each in (machine.store / "reports").iterdir()]
    assert len(reports) == 2
    for report in reports:
        expected = (
            "pattern.",
            "fail, 91% likely",
            "Wrong runner",
            "Fix: Use pnpm",
            "listed and not verified",
        )
        assert all(text in report for text in expected)
        assert not any(text in report for text in ("Invented", "unsent", "One <b>"))


def test_agent_native_keeps_only_links_to_what_we_have(machine):
    cloud = Cloud(machine, "agent-native", halves=[half(pages=[page()], lessons=[lesson(verified=True)])])
    assert (cloud.statuses(), machine.rows("SELECT * FROM pages")) == ({}, [])
    cloud.mode = "rem-enhanced"
    cloud.answer(lessons=[lesson()])
    cloud.mode = "agent-native"
    links = [{"kind": "lesson", "local_id": name, "judgment_id": name[2:]} for name in ("L-p1", "L-gone")]
    assert "no such lesson" in cloud.answer(links)
    assert machine.rows("SELECT judgment_id FROM cloud_links") == [(judgment(2),), ("p1",)]


def test_the_status_is_ours(cloud):
    cloud.answer(
        lessons=[
            lesson(1, lesson_id="L-claims", status="accepted", applies_to="general"),
            lesson(2, True, lesson_id="L-unlisted", listed=False),
            lesson(3, True, lesson_id="L-half-true", evidence=[cite(), cite("never said")]),
            lesson(4, True),
        ]
    )
    waiting = {"L-claims": "pending", "L-half-true": "pending"}
    assert cloud.statuses() == waiting | {"L-unlisted": "unlisted", "L-p1": "accepted"}
    assert "did not list" in cloud.machine.run("accept", "L-unlisted", code=1).stderr
    cloud.machine.run("accept", "L-claims")
    assert cloud.machine.json("show", "L-claims")["scope"] == "all"
    cloud.machine.run("accept", "L-p1")
    assert cloud.sno.called("rem", "verdict", judgment(4), "accept")


def test_only_a_newer_judgment_rewords_and_never_what_is_in_force(cloud):
    cloud.answer(lessons=[lesson(5), lesson(4, advice="Older words.")])
    assert cloud.machine.json("show", "L-p1")["advice"] == ADVICE
    cloud.request["halves"] = []
    cloud.answer(lessons=[lesson(6, True, advice="Verified on an earlier night's quote.")])
    cloud.answer(lessons=[lesson(7, True, advice="Other words.", did_not_prevent=True)])
    shown = cloud.machine.json("show", "L-p1")
    assert (shown["status"], shown["advice"]) == ("accepted", "Verified on an earlier night's quote.")
    assert cloud.detail()["did_not_prevent"]


def test_a_rejection_sticks(cloud):
    cloud.answer(lessons=[lesson()])
    cloud.machine.run("reject", "L-p1")
    again = lesson(4, True, lesson_id="L-again", advice=ADVICE.replace("since", "because"))
    other = lesson(5, True, lesson_id="L-other", advice="Look in package.json first.")
    assert "It stays rejected" in cloud.answer(lessons=[lesson(3, True), again, other])
    assert cloud.statuses() == {"L-p1": "rejected", "L-other": "pending"}


def test_an_unlisted_lesson_does_not_hide_our_own_finding(cloud):
    cloud.answer(lessons=[lesson(listed=False)])
    for _ in range(2):
        claude_session(cloud.machine.home, cloud.root)
    [found] = cloud.machine.json("run")["proposals"]
    assert found["source"] == "command-fix"
    cloud.machine.run("accept", found["id"])


def test_a_backslash_is_not_taken_for_a_line_break(cloud):
    cloud.answer(lessons=[lesson(evidence=[cite("into C:\\new", 2), cite('"test"\\nSee')])])
    quotes = {each["quote"] for each in cloud.machine.json("show", "L-p1")["evidence"]}
    assert quotes == {"into C:\\new", '"test"\nSee'}


def test_a_superseded_page_sends_its_lesson_to_review(cloud):
    cloud.answer(pages=[page(5)], lessons=[lesson(verified=True)])
    cloud.answer(pages=[page(4, superseded=True)])
    assert cloud.statuses() == {"L-p1": "accepted"}
    cloud.answer(pages=[page(6, superseded=True, citations=[])])
    assert cloud.statuses() == {"L-p1": "review"}


def test_a_harmful_lesson_goes_to_review_and_applying_twice_changes_nothing(cloud):
    cloud.request["usage_shown"] = [{"session_id": "s1", "lesson_ids": ["L-p1"]}]
    lists = {
        "pages": [page()],
        "lessons": [lesson(verified=True, expected_result="They run.", success_criteria="Exit 0.")],
        "proposals": [proposal(cloud.skill)],
        "read_judgments": [reading(), reading()],
    }
    cloud.answer(**lists)
    assert cloud.statuses() == {"L-p1": "review", "night/claude-code": "pending"}
    assert (cloud.detail()["helped"], cloud.detail()["harmful"]) == (0, 1)
    before = cloud.everything()
    assert cloud.answer(**lists) == ""
    assert cloud.everything() == before


def test_skills_change_only_after_a_verdict(cloud):
    file, created = cloud.skill / "SKILL.md", cloud.skill.with_name("linting") / "SKILL.md"
    ops = [{"op": "append", "text": "Install first.\n"}]
    new = {"kind": "create", "skill_md": SKILL_MD.replace("testing", "linting")}
    cloud.answer(
        run="a", pages=[page(fault="SKILL_DEFECT")], proposals=[proposal(file, region="body", ops=ops)]
    )
    cloud.answer(run="b", proposals=[proposal("linting", 4, **new)])
    cloud.answer(run="c", proposals=[proposal("", 5, kind="no_action")])
    cloud.answer(lessons=[lesson(verified=True, applies_to=f"skill:{cloud.skill}")])
    assert cloud.statuses() == {"a/claude-code": "pending", "b/claude-code": "pending", "L-p1": "accepted"}
    assert (file.read_text(), created.exists()) == (SKILL_MD, False)
    cloud.machine.run("accept", "a/claude-code")
    cloud.machine.run("accept", "b/claude-code")
    assert (file.read_text(), created.exists()) == (SKILL_MD + "Install first.\n", True)
    cloud.machine.run("accept", "L-p1", "--all-projects")
    assert ADVICE in file.read_text()


def test_a_proposal_needs_a_fitting_page_and_the_skill_as_it_was_uploaded(cloud):
    file, edit = cloud.skill / "SKILL.md", [proposal(cloud.skill)]
    assert "no page p1" in cloud.answer(proposals=edit)
    assert "only EXECUTION_LAPSE" in cloud.answer(pages=[page(fault="SKILL_DEFECT")], proposals=edit)
    cloud.answer(pages=[page(2)])
    assert "Skipped" in cloud.answer(proposals=[proposal("../out", kind="create", skill_md=SKILL_MD)])
    file.write_text(SKILL_MD + "More.\n")
    assert "has changed" in cloud.answer(proposals=edit)
    file.unlink()
    (cloud.root / "AGENTS.md").write_text(SKILL_MD)
    file.symlink_to(cloud.root / "AGENTS.md")
    assert "not a skill" in cloud.answer(proposals=edit)
    shutil.rmtree(cloud.skill)
    assert "not a skill" in cloud.answer(proposals=edit)
    assert cloud.statuses() == {}
