"""Findings in the queue, their prose, and the judge."""

import json
import time

import pytest

from support import transcript_lines as lines
from support.model_stand_ins import stand_in
from support.stories import claude_session, codex_session, stamp

pytestmark = pytest.mark.slow

AMEND = ("No, don't amend commits here.", "I told you not to amend the commit.")
DRAFT = json.dumps({"when": "committing", "rule": "Make a new commit; never amend one."})
KEEP, REFUTE = (json.dumps({"reason": "So it seems.", "vote": vote}) for vote in ("keep", "refute"))


def corrected(machine, root, write=claude_session, at=None):
    for words in AMEND:
        write(machine.home, root, ["Commit it", ("git commit --amend", 0, ""), words], at=at)


def of(machine, source, *arguments):
    return [
        each for each in machine.json(*arguments or ("queue", "--status", "all")) if each["source"] == source
    ]


@pytest.fixture
def shop(machine):
    root = machine.repository("shop", "git@example.com:acme/shop.git")
    corrected(machine, root)
    (machine.home / ".claude/projects" / "".join(c if c.isalnum() else "-" for c in str(root))).mkdir()
    return root


def judged(machine, *replies, settings="", agent="claude-code"):
    machine.configure(f"model_calls = true\njudge = true\n{settings}")
    program = stand_in(machine, agent, replies)
    return program, " ".join(machine.json("mine")["notices"])


def votes(*given):
    return [DRAFT] * 3 + list(given)


def test_a_rejected_finding_returns_only_on_new_evidence(machine, shop):
    assert machine.json("mine")["new"]
    [finding] = of(machine, "correction-clusters")
    assert {each["quote"] for each in finding["evidence"]} == set(AMEND)
    assert machine.json("mine")["new"] == []
    machine.run("reject", finding["id"])
    machine.rows("UPDATE proposals SET decided_at = decided_at - 600")
    claude_session(machine.home, shop, AMEND[:1], at=time.time() - 300)
    assert finding["id"] not in machine.json("mine")["new"]
    claude_session(machine.home, shop, AMEND[:1], at=time.time() - 200)
    assert finding["id"] in machine.json("mine")["new"]
    assert "again since you rejected" in machine.run("show", finding["id"]).stdout


def test_what_is_true_of_any_project_is_shown_and_not_queued(machine, shop):
    found = {each["source"]: each for each in machine.json("mine")["findings"]}
    assert {source: each["status"] for source, each in found.items()} == {
        "correction-clusters": "pending",
        "corrections": "unlisted",
        "session-friction": "unlisted",
    }
    assert [each["source"] for each in machine.json("queue")] == ["correction-clusters"]
    assert "You corrected the agent 2 times" in machine.run("mine").stdout
    assert machine.json("show", found["corrections"]["id"])["evidence"]
    assert machine.json("accept", found["corrections"]["id"])["status"] == "accepted"


def test_a_waiting_finding_that_is_true_of_any_project_leaves_the_queue(machine, shop):
    machine.run("mine")
    machine.rows("UPDATE proposals SET status = 'pending'")
    machine.run("mine")
    assert [each["source"] for each in machine.json("queue")] == ["correction-clusters"]


@pytest.mark.parametrize("listing", [("queue",), ("queue", "render")])
def test_a_waiting_finding_is_listed_with_its_rows(machine, shop, listing):
    machine.run("mine")
    [finding] = machine.json(*listing, cwd=shop)
    assert finding["rows"][0]


def test_a_finding_that_is_gone_leaves_the_queue(machine, shop):
    machine.run("mine")
    machine.run("mine", "--since", "2999-01-01")
    assert [each["status"] for each in of(machine, "correction-clusters")] == ["superseded"]


@pytest.mark.parametrize("sidechain", [False, True])
def test_subagents_are_left_out(machine, sidechain):
    more = {
        "timestamp": stamp(time.time() - 60),
        "isSidechain": sidechain,
        "agentId": "a1" * sidechain or None,
    }
    pairs = [
        (
            lines.claude_call(f"c{n}", "Bash", {"command": "make"}, **more),
            lines.claude_result(f"c{n}", "no", True, **more),
        )
        for n in range(20)
    ]
    path = machine.home / ".claude/projects/slug" / ("s/subagents/agent-a1.jsonl" if sidechain else "s.jsonl")
    path.parent.mkdir(parents=True)
    path.write_bytes(lines.jsonl(*(record for pair in pairs for record in pair)))
    machine.run("mine")
    assert bool(of(machine, "error-rate")) != sidechain


@pytest.mark.parametrize(("code", "trips"), [(127, True), (0, False)])
def test_only_a_hook_that_failed_is_a_finding(machine, code, trips):
    kind = "hook_non_blocking_error" if code else "hook_success"
    run = {"type": kind, "hookName": "Stop", "hookEvent": "Stop", "command": "fmt", "exitCode": code}
    path = claude_session(machine.home, "/repo", name="s")
    with path.open("ab") as file:
        file.write(lines.jsonl(lines.claude("attachment", attachment=run, timestamp=stamp(time.time() - 60))))
    machine.run("mine")
    assert bool(of(machine, "hook-failures")) == trips


def test_the_timer_mines_once_a_week_and_weekly_verifies(machine, shop):
    def timer(days):
        said = machine.json("run", "--trigger", "timer", "--now", stamp(time.time() + days * 86_400))[
            "notices"
        ]
        return "weekly mining" in " ".join(said)

    machine.run("run")
    assert not of(machine, "correction-clusters")
    assert timer(0)
    corrected(machine, machine.repository("other"))
    assert [timer(3), timer(7)] == [False, True]
    assert machine.json("weekly")["verified"]["ok"]


def test_no_model_is_asked_without_its_opt_in(machine, shop):
    machine.configure("model_calls = true")
    program = stand_in(machine, "claude-code", [DRAFT])
    machine.run("mine")
    assert program.calls == []


def test_prose_is_written_once_in_the_language(machine, shop):
    machine.configure("model_calls = true\nprose = true")
    reply = json.dumps({"title": "2개 세션에서 같은 지적", "change": "규칙으로 적어 두세요."})
    program = stand_in(machine, "claude-code", [{"when": "same correction", "text": reply}, "nonsense"])
    for _ in range(2):
        machine.run("mine", REFLECT_LANGUAGE="ko")
    assert of(machine, "correction-clusters")[0]["advice"] == "규칙으로 적어 두세요."
    assert sum("same correction" in prompt for prompt in program.prompts) == 1


def test_a_unanimous_rule_waits_then_goes_to_its_own_projects_memory_and_back(machine, shop):
    (shop / "CLAUDE.md").write_text("Sign every commit.\n")
    drafts = [DRAFT.replace("one.", f"one{'!' * n}.") for n in range(3)]
    program, _ = judged(machine, *drafts, KEEP)
    assert len(program.calls) == 12
    assert all(words in program.prompts[-1] for words in (AMEND[0], '"sessions": 2', "Sign every commit."))
    [rule] = of(machine, "judge")
    [folder] = (machine.home / ".claude/projects").glob("*shop")
    assert (rule["status"], list(folder.iterdir())) == ("pending", [])
    (folder / "memory").mkdir()
    (index := folder / "memory/MEMORY.md").write_bytes(b"- mine\r\n")
    machine.run("accept", rule["id"])
    assert index.read_bytes().startswith(b"- mine\r\n- [When committing](rule-")
    assert b"- mine\r\n" in {path.read_bytes() for path in (machine.store / "backups").glob("rule-*")}
    assert not (machine.store / "learned-rules.md").exists()
    machine.run("undo")
    assert [(path, path.read_bytes()) for path in index.parent.iterdir()] == [(index, b"- mine\r\n")]
    machine.run("mine")
    assert len(program.calls) == 12


def test_one_refutation_is_enough(machine, shop):
    _, said = judged(machine, *votes(KEEP, KEEP, REFUTE))
    assert "every draft was refuted" in said
    assert not of(machine, "judge")


@pytest.mark.parametrize("trouble", [{"outage": "error"}, "KEEP, I suppose"])
def test_an_outage_is_no_rejection(machine, shop, trouble):
    judged(machine, *votes(KEEP, trouble))
    assert of(machine, "correction-clusters")[0]["status"] == "pending"
    assert not of(machine, "judge")
    program, _ = judged(machine, KEEP)
    assert (len(program.calls), len(of(machine, "judge"))) == (2, 1)


def test_the_judge_does_not_start_what_the_budget_cannot_finish(machine, shop):
    program, said = judged(machine, DRAFT, settings="daily_calls = 11")
    assert (program.calls, "daily_calls" in said) == ([], True)


def test_auto_apply_and_the_import_line(machine, shop):
    judged(machine, *votes(KEEP), settings="auto_apply = true")
    [rule] = of(machine, "judge")
    assert rule["status"] == "accepted"
    machine.run("accept", rule["id"], "--all-projects")
    assert "never amend" in (machine.store / "learned-rules.md").read_text()
    (instructions := machine.home / ".claude/CLAUDE.md").write_text("Mine.")
    machine.run("setup", "--yes", "--no-schedule")
    assert instructions.read_text() == "Mine.\n@~/.sno/experience/learned-rules.md"
    machine.run("uninstall", "--yes")
    assert instructions.read_text() == "Mine."


def test_a_rule_for_another_agent_is_a_lesson(machine):
    corrected(machine, root := machine.repository("shop"), codex_session)
    judged(machine, *votes(KEEP), agent="codex")
    machine.run("accept", of(machine, "judge")[0]["id"])
    assert "never amend" in machine.context(root, agent="codex")
    assert machine.context(machine.repository("other"), agent="codex", session="b").count("amend") == 0
