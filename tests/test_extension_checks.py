"""Our extensions and plugins, given their agents' events, with a stand-in for the hook that notes its calls."""

import json
import runpy
import shutil
import subprocess
from functools import partial

import pytest

from rem_reflect import wiring
from rem_reflect.cli.setup.installers import contents

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="needs Node")

EVERYTHING = ("commands", "edits", "skills", "results", "finishing")
HOST = """
const { default: loaded } = await import(process.argv[1]);
const [events, parentSession] = JSON.parse(process.argv[2]), handlers = {}, answers = [];
(loaded.register ?? loaded)({
  on: (name, handler) => (handlers[name] = handler),
  registerAgentToolResultMiddleware: (handler) => (handlers.middleware = handler),
});
const sessionManager = {
  getBranch: () => (parentSession ? [{ type: "session_init" }] : []),
  getHeader: () => ({ parentSession }),
  getSessionId: () => "s",
};
const ctx = { cwd: "/p", workspaceDir: "/p", sessionId: "s", sessionKey: "agent:main:main", sessionManager };
for (const [name, event, own] of events) answers.push((await handlers[name]?.(event, { ...ctx, ...own })) ?? null);
console.log(JSON.stringify(answers));
"""
# It objects to everything, and says nothing to a prompt.
HOOK = """#!/bin/sh
printf '["%s", %s]\\n' "$1" "$(cat)" >> "$0.log"
[ "$1" = prompt ] || printf '{"block": "No.", "context": "Run the tests."}'
"""
SETTLE = ("agent_before_settle", {"outcome": "completed", "entries": [], "continue": False})
FINALIZE = ("before_agent_finalize", {"sessionId": "s", "stopHookActive": False})


class Plugin:
    def __init__(self, folder, agent, needs=EVERYTHING, suffix=".mjs"):
        self.hook, self.file = folder / "hook", folder / f"plugin{suffix}"
        self.hook.write_text(HOOK)
        self.hook.chmod(0o755)
        template = next(each for each in wiring.AGENTS[agent].files if isinstance(each, wiring.OwnFile))
        hook = wiring.Hook(str(self.hook), checks=frozenset(needs))
        self.file.write_text(wiring.filled(contents._template(template), agent, hook))

    def answers(self, *events, parent=None):
        command = [shutil.which("node"), "--input-type=module", "-e", HOST, self.file]
        return json.loads(
            subprocess.check_output([*command, json.dumps([events, parent])], env={"PATH": "/usr/bin:/bin"})
        )

    def asked(self):
        log = self.hook.with_suffix(".log")
        return [json.loads(line) for line in log.read_text().splitlines()] if log.exists() else []


def call(tool, event="tool_call", **given):
    return event, {"toolName": tool, "toolCallId": "c", "input": given, "params": given, "content": []}


def test_pi_stops_both_shells_edits_and_skills_but_asks_nothing_of_other_calls(tmp_path):
    pi = Plugin(tmp_path, "pi")
    watched = [
        call("bash", command="a"),
        call("powershell", command="b"),
        call("edit", path="c"),
        call("read", path="/s/SKILL.md"),
    ]
    others = [call("read", path="c"), call("codemode", code="a")]
    assert pi.answers(*watched, *others) == [{"block": True, "reason": "No."}] * 4 + [None] * 2
    assert [request["kind"] for _, request in pi.asked()] == ["commands", "commands", "edits", "skills"]


def test_pi_stops_a_twin_in_the_same_reply_without_taking_it_for_a_repeat(tmp_path):
    pi, edit = Plugin(tmp_path, "pi"), call("edit", path="c")
    assert pi.answers(edit, edit, ("turn_start", {}), edit).count({"block": True, "reason": "No."}) == 3
    assert len(pi.asked()) == 2


def test_pi_reports_each_result_once(tmp_path):
    pi = Plugin(tmp_path, "pi")
    name, shell = call("bash", "tool_result", command="a")
    _, edit = call("edit", "tool_result", path="c")
    pi.answers((name, shell), (name, shell | {"isError": True}), (name, edit | {"isError": True}))
    reported = [(event, request["call"], request.get("failed")) for event, request in pi.asked()]
    assert reported == [("after-tool", "c", False), ("tool-failed", "c", None), ("after-tool", "c", True)]


def test_a_subagent_of_omp_works_for_the_main_session(tmp_path):
    omp = Plugin(tmp_path, "omp")
    omp.answers(
        call("bash", command="a", cwd="web"), parent="/x/2026-12-25T05-01-05-123Z_01ab-cd/Scout.jsonl"
    )
    [(_, request)] = omp.asked()
    assert (request["session_id"], request["subagent"], request["cwd"]) == ("01ab-cd", "s", "/p/web")


@pytest.mark.parametrize(
    ("agent", "stop", "prompt"),
    [
        ("pi", SETTLE, "before_agent_start"),
        ("omp", ("session_stop", {"stop_hook_active": False}), "before_agent_start"),
        ("openclaw", FINALIZE, "before_prompt_build"),
    ],
)
def test_an_agent_is_sent_back_once_in_a_turn_whatever_the_hook_says(tmp_path, agent, stop, prompt):
    ours, owners = (prompt, {"prompt": "Revise.\n\nRun the tests."}), (prompt, {"prompt": "Go on"})
    answers = Plugin(tmp_path, agent).answers(stop, stop, ours, stop, owners, stop)
    assert ["Run the tests." in str(each) for each in answers] == [True, False, False, False, False, True]


def test_a_turn_that_was_cut_short_is_not_sent_back(tmp_path):
    pi = Plugin(tmp_path, "pi")
    aborted = ("session_stop", {"last_assistant_message": {"stopReason": "aborted"}})
    assert pi.answers((SETTLE[0], SETTLE[1] | {"outcome": "error"}), aborted) == [None, None]
    assert pi.asked() == []


def test_what_openclaw_did_not_pass_on_comes_with_the_next_prompt(tmp_path):
    prompt = ("before_prompt_build", {"prompt": "Go on"})
    _, first, second = Plugin(tmp_path, "openclaw").answers(FINALIZE, prompt, prompt)
    assert (first, second) == ({"prependContext": "Run the tests."}, None)


def test_openclaw_stops_a_patch_but_not_a_script_and_adds_a_lesson_to_a_failure(tmp_path):
    name, script = call("exec", "before_tool_call", command="await exec()")
    result = {"content": [{"type": "text", "text": "no"}], "details": {"exitCode": 2}}
    patch, passed, failure = Plugin(tmp_path, "openclaw").answers(
        call("apply_patch", name, input="*** Begin Patch"),
        (name, script | {"toolKind": "code_mode_exec"}),
        ("middleware", {"toolName": "exec", "args": {"command": "a"}, "result": result}),
    )
    assert (patch, passed) == ({"block": True, "blockReason": "No."}, None)
    assert failure == {
        "result": result | {"content": [*result["content"], {"type": "text", "text": "Run the tests."}]}
    }


@pytest.mark.parametrize("agent", ["pi", "openclaw"])
def test_nothing_starts_without_checks_and_nothing_stops_without_the_program(tmp_path, agent):
    names = ("tool_call", "tool_result", "before_tool_call", "after_tool_call")
    events = [
        *(call(tool, name, command="a") for tool in ("bash", "exec", "write") for name in names),
        SETTLE,
        FINALIZE,
    ]
    unchecked = Plugin(tmp_path, agent, needs=())
    assert not any(unchecked.answers(*events))
    assert unchecked.asked() == []
    checked = Plugin(tmp_path, agent)
    checked.hook.unlink()
    assert not any(checked.answers(*events, *((name, None) for name in names)))


def test_the_hermes_plugin_adds_a_lesson_to_a_failed_command_only(tmp_path):
    hermes = Plugin(tmp_path, "hermes", suffix=".py")
    plugin = runpy.run_path(str(hermes.file))
    plugin["note_speaker"]("s", "cli")
    with_lesson = partial(plugin["with_lesson"], session_id="s")
    assert with_lesson("terminal", {"command": "a"}, '{"exit_code": 0}') is None
    assert hermes.asked() == []
    failed = ("terminal", {"command": "a"}, '{"exit_code": 2}')
    assert json.loads(with_lesson(*failed)) == {"exit_code": 2, "lesson": "Run the tests."}
    hermes.hook.unlink()
    assert with_lesson(*failed) is None


def test_a_subagent_of_openclaw_asks_as_the_turn_that_started_it(tmp_path):
    plugin, key = Plugin(tmp_path, "openclaw"), "agent:main:subagent:1"
    prompt = ("before_prompt_build", {"prompt": "go"})
    plugin.answers(
        (*prompt, {"channel": "telegram", "senderId": 8}),
        ("subagent_spawned", {"childSessionKey": key}, {"requesterSessionKey": "agent:main:main"}),
        (*prompt, {"channel": "telegram", "senderId": 7}),
        (*prompt, {"sessionId": "child", "sessionKey": key}),
        (*prompt, {"sessionId": "orphan", "sessionKey": "agent:main:subagent:2"}),
    )
    [_, _, (_, request)] = plugin.asked()
    assert (request["session_id"], request["subagent"], request["origin"]["sender"]) == ("s", "child", "8")
