"""What checks learn from the payloads of pi, omp, OpenClaw, Hermes and Cursor, and what those agents are told."""

import json

import pytest

from rem_reflect import recall

PATCH = "*** Begin Patch\n*** Update File: a.py\n@@\n keep\n-old\n+new\n*** Delete File: b.py\n*** End Patch"
HASHLINE = "[a.py#1A2B]\nPUT 4.=4:\n+new\n+[x#FFFF]\n['b c.py'#00ff]\nCUT 1.=2\nMV \"d e.py\""


def request(agent, **payload):
    return recall.contract(agent).request(payload)


def gained(found):
    """Each edited file, with the lines that it did not have in the replaced text."""
    return [
        (
            edit.path,
            "\n".join(line for line in edit.added.splitlines() if line not in edit.removed.splitlines()),
        )
        for edit in found.edits
    ]


def test_a_write_replaces_the_whole_file_and_an_edit_does_not():
    inputs = [{"path": "a.py", "content": "new"}, {"path": "a.py", "old_string": "old", "new_string": "new"}]
    assert [request("omp", kind="edits", input=each).edits[0].whole for each in inputs] == [True, False]


@pytest.mark.parametrize(
    ("given", "edits"),
    [
        ({"path": "@a.py", "content": "new"}, [("a.py", "new")]),
        ({"path": "a.py", "edits": [{"oldText": "keep\nold", "newText": "keep\nnew"}]}, [("a.py", "new")]),
        ({"input": PATCH}, [("a.py", "new"), ("b.py", "")]),
        ({"input": HASHLINE, "paths": []}, [("a.py", "new\n[x#FFFF]"), ("b c.py", ""), ("d e.py", "")]),
        (
            {"path": "a.py", "edits": [{"diff": "@@\n-old\n+new", "rename": "b.py"}]},
            [("a.py", "new"), ("b.py", "")],
        ),
        ({"path": "a.py", "edits": [{"op": "create", "diff": "new"}]}, [("a.py", "new")]),
        ({"path": "local://plan.md", "content": "new"}, []),
        ({"path": 7, "edits": [None, 3]}, []),
        (None, []),
    ],
)
@pytest.mark.parametrize("agent", ["pi", "omp", "openclaw"])
def test_an_extensions_edit_gives_its_files_and_added_lines(agent, given, edits):
    found = request(agent, kind="edits", input=given)
    assert (gained(found), found.other_tool) == (edits, True)


@pytest.mark.parametrize(
    ("agent", "tool", "given", "edits"),
    [
        ("hermes", "write_file", {"path": "a.py", "content": "new"}, [("a.py", "new")]),
        (
            "hermes",
            "patch",
            {"path": "a.py", "old_string": "k\no", "new_string": "k\nnew"},
            [("a.py", "new")],
        ),
        ("hermes", "patch", {"mode": "patch", "patch": PATCH}, [("a.py", "new"), ("b.py", "")]),
        ("hermes", "patch", {"patch": "*** Move File: a.py -> b.py"}, [("a.py", ""), ("b.py", "")]),
        ("hermes", "read_file", {"path": "a.py"}, []),
        ("cursor", "Write", {"file_path": "/p/a.py", "content": "new"}, [("/p/a.py", "new")]),
        ("cursor", "Write", {"path": "/p/a.py", "contents": "new"}, [("/p/a.py", "new")]),
        ("cursor", "Delete", {"file_path": "/p/a.py"}, [("/p/a.py", "")]),
        ("cursor", "ApplyPatch", PATCH, [("a.py", "new"), ("b.py", "")]),
        ("cursor", "Read", {"file_path": "/p/a.py"}, []),
    ],
)
def test_a_shell_hooks_edit_gives_its_files_and_added_lines(agent, tool, given, edits):
    found = request(agent, tool_name=tool, tool_input=given)
    assert (gained(found), found.other_tool) == (edits, True)


def test_a_skill_is_used_by_loading_its_main_file():
    paths = [
        "/s/tidy/SKILL.md",
        "C:\\s\\tidy\\SKILL.md",
        "skill://tidy",
        "skill://tidy/more.md",
        "/s/tidy/a.md",
    ]
    found = [request("omp", kind="skills", input={"path": path}).skill for path in paths]
    assert found == ["tidy", "tidy", "tidy", "", ""]
    assert request("cursor", tool_name="Read", tool_input={"file_path": paths[0]}).skill == "tidy"
    assert request("hermes", tool_name="skill_view", tool_input={"name": "dev/tidy"}).skill == "tidy"
    assert not request("hermes", tool_name="skill_view", tool_input={"name": "tidy", "file_path": "a"}).skill


def test_an_extension_of_the_first_release_still_reports_a_failed_command():
    found = request("pi", command="make", output="no")
    assert (found.command, found.failed, found.other_tool) == ("make", True, False)


@pytest.mark.parametrize(
    ("extra", "failed"),
    [
        ({"status": "ok", "result": '{"output": "", "exit_code": 0, "error": null}'}, False),
        ({"status": "ok", "result": '{"output": "no", "exit_code": 2, "error": null}\n[A warning]'}, True),
        ({"status": "blocked", "result": '{"error": "Stopped."}'}, True),
        ({"status": "timeout", "result": "It took too long."}, True),
        ({}, None),
    ],
)
def test_hermes_says_how_a_call_ended_inside_its_result(extra, failed):
    assert request("hermes", tool_name="terminal", extra=extra).failed is failed


def test_hermes_is_sent_back_and_says_when_it_was():
    assert json.loads(recall.contract("hermes").answer("stop", "Test.")) == {
        "decision": "block",
        "reason": "Test.",
    }
    assert [request("hermes", extra={"attempt": n}).continued for n in (0, 1)] == [False, True]


def test_a_call_in_a_script_belongs_to_the_hermes_session():
    assert request("hermes", session_id="", extra={"task_id": "s"}).session == "s"


def test_cursors_shell_call_has_its_own_folder_and_exit_code():
    def shell(folder, code):
        given, output = {"command": "make", "cwd": folder}, json.dumps({"exitCode": code})
        found = request(
            "cursor", workspace_roots=["/p"], tool_name="Shell", tool_input=given, tool_output=output
        )
        return found.cwd, found.failed

    assert [shell("", 0), shell("/q", 2)] == [("/p", None), ("/q", True)]


def test_cursors_follow_up_is_marked_and_starts_no_turn():
    cursor = recall.contract("cursor")
    follow_up = json.loads(cursor.answer("stop", "Run the tests."))["followup_message"]
    assert follow_up == "[rem-reflect] Run the tests."
    assert [request("cursor", prompt=text).silent for text in (follow_up, "Run the tests.")] == [True, False]
    assert cursor.answer("stop", "") == "{}"
    assert [request("cursor", status=each).interrupted for each in ("completed", "aborted")] == [False, True]
    assert not request("cursor", status="completed", loop_count=2).continued
