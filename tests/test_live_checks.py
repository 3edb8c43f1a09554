"""Checks in a session of Claude Code or Codex, through the hook's own entry point."""

import io
import json
import sys
from itertools import count

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from rem_reflect import checks, recall
from rem_reflect.hooks import dispatch
from rem_reflect.host import session_log
from rem_reflect.proposals import LessonDetail
from support.accepted import add_lessons
from support.examples import examples

NUMBERS = count()
FORMAT = "run `cargo fmt` before finishing if `**/*.rs` changed"
VERIFY = "run `bun verify` before `git push`"


class Session:
    """Each step returns the reason that a hook gave for stopping it, or None."""

    def __init__(self, machine, cwd, agent="claude-code", source="startup"):
        self.machine, self.cwd, self.agent, self.id = machine, cwd, agent, f"s{next(NUMBERS)}"
        self.transcript = None
        self.fire("session-start", source=source)
        self.say()

    def fire(self, event, **fields):
        payload = {"session_id": self.id, "cwd": str(self.cwd), "transcript_path": str(self.transcript or "")}
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(json.dumps(payload | fields).encode())))
            patch.setattr(dispatch, "LOCAL_SECONDS", 60)
            # Each hook is a process of its own, which starts after the last one's end.
            patch.setattr("rem_reflect.hooks.transcript_ends._STARTED_AT", float("inf"))
            patch.setenv("REM_REFLECT_STORE", str(self.machine.store))
            patch.setenv("HOME", str(self.machine.home))
            answer = json.loads(dispatch.answer([event, "--agent", self.agent]) or "{}")
        assert not (self.machine.store / "hook-failures.jsonl").exists()
        return answer.get("reason") or answer.get("hookSpecificOutput", {}).get("permissionDecisionReason")

    def say(self, prompt="Go on", **fields):
        self.fire("prompt", prompt=prompt, **fields)

    def tool(self, name, given, ending="ok", call=None, **fields):
        fields |= {"tool_name": name, "tool_input": given, "tool_use_id": call or f"c{next(NUMBERS)}"}
        if reason := self.fire("before-tool", **fields):
            return reason
        if ending == "failed":
            self.fire("tool-failed", error="Exit code 1", **fields)
        elif ending == "ok":
            self.fire("tool-failed" if self.agent == "codex" else "after-tool", **fields)
        return None

    def run(self, command, **more):
        return self.tool("Bash", {"command": command}, **more)

    def write(self, path, content="x", **more):
        return self.tool("Write", {"file_path": str(self.cwd / path), "content": content}, **more)

    def finish(self):
        return self.fire("stop")

    def record(self, *records):
        with self.transcript.open("a") as file:
            file.writelines(json.dumps(each) + "\n" for each in records)

    def logged(self, subagent=""):
        log = session_log.of_session(str(self.machine.store), self.agent, self.id, subagent)
        return [each for each in log if each.moment in ("stopped", "override", "guard", "sent-back")]


def shop_with(machine, *sentences, **fields):
    own = {"project": "example.com/acme/shop", "scope": "project", "advice": "Mind the rule."} | fields
    add_lessons(machine, *(own | {"detail": LessonDetail(check=each)} for each in sentences))
    return machine.repository("shop", "git@example.com:acme/shop.git")


def test_a_call_is_stopped_once_for_each_agent_until_the_next_prompt(machine):
    session = Session(machine, shop_with(machine, "never run `git push`"))
    reason = session.run("git push")
    assert "Mind the rule." in reason
    assert "only if the owner asked" in reason
    assert not session.run("git push")
    assert not session.run("cd . && git push")
    assert session.run("git push --force")
    assert session.run("git push", agent_id="helper")
    session.say("<task-notification>done")
    session.say("[rem-reflect] More is owed.")
    assert not session.run("git push")
    session.say()
    assert session.run("git push")
    assert [each.moment for each in session.logged()] == ["stopped", "override", "stopped", "stopped"]
    assert [each.moment for each in session.logged("helper")] == ["stopped"]


def test_a_command_that_only_another_projects_check_names_is_stopped_in_that_project(machine):
    shop_with(machine, "never run `git push`")
    session = Session(machine, machine.repository("blog", "git@example.com:acme/blog.git"))
    assert not session.run("git push")
    assert session.run("cd ../shop && git push")


def test_a_guard_never_gives_way(machine):
    session = Session(machine, shop_with(machine, "never edit `dist/**`", guard=True))
    assert all(session.write("dist/a.js") for _ in range(3))
    assert not session.write("src/a.js")


def test_twins_are_both_stopped_even_if_the_first_result_is_written_between_them(machine):
    session = Session(machine, shop_with(machine, "never run `git push`"))
    session.transcript = machine.home / "transcript.jsonl"
    reasons = []
    for reply, call in (("m1", "one"), ("m1", "two"), ("m2", "three")):
        session.record({"message": {"id": reply, "content": [{"id": call}]}})
        reasons.append(session.run("git push", call=call))
        session.record({"message": {"content": [{"tool_use_id": call, "content": reasons[-1]}]}})
    assert list(map(bool, reasons)) == [True, True, False]


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        ('"a"\n"b"\n', "[rem-reflect]\n", False),
        ('"a"\n', '"b"\n[rem-reflect]\n', False),
        ('"a"\n', '[rem-reflect]\n"b"\n', True),
        ("", "[rem-reflect]\n", True),
        ("[rem-reflect]\n", "", None),
    ],
)
def test_a_repeat_comes_after_the_stop_in_the_transcript(before, after, expected):
    assert recall.read_stop_first(before, after, "a", "b") is expected


def test_an_agent_is_sent_back_once_with_all_that_it_owes(machine):
    notes = "edit `NOTES.md` before finishing if `src/**` changed"
    session = Session(machine, shop_with(machine, FORMAT, notes))
    session.write("src/a.rs", agent_id="helper")
    session.fire("session-start", source="compact")
    reason = session.finish()
    assert "cargo fmt" in reason
    assert "NOTES.md" in reason
    assert not session.finish()
    session.say()
    assert not session.finish()
    assert [(each.moment, len(each.ids)) for each in session.logged()] == [("sent-back", 2)]


def test_a_failed_step_and_a_refused_or_failed_edit_send_nobody_back(machine):
    session = Session(machine, shop_with(machine, FORMAT))
    session.write("a.rs", ending="refused")
    session.write("b.rs", ending="failed")
    assert not session.finish()
    session.write("a.rs")
    session.run("cargo fmt", ending="failed")
    assert not session.finish()


def test_unknown_history_lets_the_call_through(machine):
    shop = shop_with(machine, VERIFY)
    assert Session(machine, shop).run("git push")
    assert not Session(machine, shop, source="resume").run("git push")


def test_codex_patches_are_edits_and_its_failures_come_from_the_transcript(machine):
    session = Session(machine, shop_with(machine, VERIFY, "never edit `dist/**`"), "codex")
    session.transcript = machine.home / "rollout.jsonl"
    patch = "*** Begin Patch\n*** Add File: {}\n+git push\n*** End Patch"
    assert not session.tool("apply_patch", {"command": patch.format("a.sh")})
    through_shell = f"apply_patch <<'EOF'\n{patch.format('dist/a')}\nEOF"
    session.record({})
    session.record({"payload": {"output": session.run(through_shell)}})
    assert not session.run(through_shell)
    assert not session.tool("apply_patch", {"command": patch.format("dist/a")})
    assert [each.moment for each in session.logged()] == ["stopped", "override"]
    session.record({"payload": {"item": {"id": "v", "status": "failed", "exit_code": 1}}})
    session.run("bun verify", call="v")
    assert session.tool("PowerShell", {"command": "git.exe push"})


def test_checks_follow_the_project_into_its_worktrees_and_no_further(machine):
    shop = shop_with(machine, "never edit `/dist/**`", "never run `git push`", guard=True)
    other = machine.repository("admin", "git@example.com:acme/admin.git")
    machine.git(
        shop, "-c", "user.name=a", "-c", "user.email=a@example.com", "commit", "--allow-empty", "-m", "a"
    )
    machine.git(shop, "worktree", "add", "trees/one")
    session = Session(machine, shop)
    assert session.write("trees/one/dist/a")
    assert session.run("cd trees/one && echo x > dist/a")
    assert Session(machine, shop / "trees/one").write("dist/a")
    assert not session.write(other / "dist/a")
    assert not session.run(f"cd '{other}' && git push")
    assert Session(machine, other).run(f"git -C '{shop}' push")


def test_text_that_a_file_already_has_is_not_added(machine):
    session = Session(machine, shop_with(machine, "never write `TODO` in `*.py`", guard=True))
    (session.cwd / "a.py").write_text("x = 1  # TODO\n")
    assert not session.write("a.py", "x = 2  # TODO\n")
    assert not session.tool("Edit", {"file_path": "a.py", "old_string": "1 # TODO", "new_string": "2 # TODO"})
    assert session.write("b.py", "# TODO")


def test_a_skill_counts_however_it_is_loaded(machine):
    shop = shop_with(machine, "use skill `tidy` before `git commit`")
    none, tool, slash, read = (Session(machine, shop) for _ in range(4))
    tool.tool("Skill", {"skill": "tidy"})
    slash.say("/tidy now")
    read.run("cat ~/.agents/skills/tidy/SKILL.md")
    assert [bool(each.run("git commit")) for each in (none, tool, slash, read)] == [True, False, False, False]


def test_a_trial_withholds_the_check(machine):
    shop = shop_with(machine, "never run `git push`", trial=True)
    for session in (Session(machine, shop) for _ in range(8)):
        assert bool(session.run("git push")) != recall.is_withheld("L-000000", session.id)


SENTENCES = [
    FORMAT,
    VERIFY,
    "run `bun verify` before `git commit` if `src/**` changed",
    "edit `NOTES.md` before finishing if `src/**` changed",
    "never edit `dist/**`",
    "run `git commit` with `-s`",
]
LINES = ["cargo fmt", "bun verify", "git push", "git commit", "git commit -s", "bun verify && git push", "ls"]
STEPS = st.one_of(
    st.tuples(st.just("run"), st.sampled_from([*LINES, "echo x > src/b.rs"]), st.booleans()),
    st.tuples(st.just("write"), st.sampled_from(["src/a.rs", "b.rs", "NOTES.md", "dist/a"]), st.booleans()),
    st.just(("finish", "", True)),
)


@pytest.fixture
def guarded_shop(machine):
    return shop_with(machine, *SENTENCES, guard=True)


@settings(
    max_examples=examples(40), deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture]
)
@given(st.lists(STEPS, max_size=12))
def test_the_hooks_find_the_breaks_that_the_replay_does(machine, guarded_shop, steps):
    session, root = Session(machine, guarded_shop), str(guarded_shop)
    parsed, state = list(map(checks.parse, SENTENCES)), ""

    def replay(event):
        nonlocal state
        judgement = checks.judge(parsed, state, event)
        state = judgement.state
        return {f"L-{parsed.index(each.check):06}" for each in judgement.breaks}

    replay(checks.Start(root=root))
    for number, (kind, text, ok) in enumerate([*steps, ("finish", "", True)]):
        call, known = f"call{number}", len(session.logged())
        if kind == "finish":
            reason, expected = session.finish(), replay(checks.Finish(root=root))
            session.say()
            replay(checks.Prompt(root=root))
        else:
            reason = getattr(session, kind)(text, call=call, ending="ok" if ok else "failed")
            expected = replay((checks.Command if kind == "run" else checks.Edit)(text, call=call, root=root))
            replay(checks.Result(ok, call=call, ran=not reason))
        assert {key for each in session.logged()[known:] for key in each.ids} == expected
        assert bool(reason) == bool(expected)
