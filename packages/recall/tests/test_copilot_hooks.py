import json

import pytest

from rem_reflect import recall

COPILOT = recall.contract("copilot")
BEFORE = {"sessionId": "s", "cwd": "/code", "toolName": "bash", "toolArgs": {"command": "make"}}


@pytest.mark.parametrize(("code", "failed"), [(0, False), (2, True), (10, True)])
def test_a_result_is_paired_with_its_call_and_judged_by_its_exit_code(code, failed):
    output = f"said\n<shellId: 1 completed with exit code {code}>"
    after = COPILOT.request(BEFORE | {"toolResult": {"textResultForLlm": output}})
    assert (after.failed, after.call) == (failed, COPILOT.request(BEFORE).call)


def test_arguments_may_come_as_json_in_a_string():
    assert COPILOT.request(BEFORE | {"toolArgs": '{"command": "make"}'}) == COPILOT.request(BEFORE)


@pytest.mark.parametrize(
    ("tool", "given", "edits"),
    [
        ("create", {"path": "a.py", "file_text": "x"}, [("a.py", "x")]),
        ("edit", {"path": "a.py", "old_str": "y", "new_str": "x"}, [("a.py", "x")]),
        ("apply_patch", "*** Begin Patch\n*** Add File: a.py\n+x\n*** End Patch", [("a.py", "x")]),
        ("str_replace_editor", {"command": "view", "path": "a.py"}, []),
    ],
)
def test_each_edit_tool_gives_its_edits(tool, given, edits):
    request = COPILOT.request({"toolName": tool, "toolArgs": given})
    assert [(each.path, each.added.strip()) for each in request.edits] == edits


def test_our_send_back_is_not_answered_as_a_prompt():
    reason = json.loads(COPILOT.answer("stop", "Run the tests."))["reason"]
    assert COPILOT.request({"prompt": reason}).silent
