"""What Gemini CLI tells its hooks, and what they answer."""

import json

import pytest

from rem_reflect import recall

GEMINI = recall.contract("gemini")
CALL = {
    "cwd": "/code",
    "tool_name": "run_shell_command",
    "tool_input": {"command": "make", "dir_path": "web"},
}


@pytest.mark.parametrize(
    ("output", "failed"),
    [
        ("no\nExit Code: 2", True),
        ("half\nSignal: 9", True),
        ("Exit Code: 2\nis printed", False),
        ("ok", False),
    ],
)
def test_a_result_finds_its_call_and_says_whether_it_failed(output, failed):
    text = f"<untrusted_context>\nOutput: {output}\nProcess Group PGID: 7\n</untrusted_context>"
    result = GEMINI.request(CALL | {"tool_response": {"llmContent": text}})
    assert (result.failed, result.call, result.cwd) == (failed, GEMINI.request(CALL).call, "/code/web")


def test_a_prompt_is_matched_without_our_own_block_and_the_attached_files():
    prompt = "<hook_context>Use uv.</hook_context>\n\nShip @a\n--- Content from referenced files ---\npip"
    assert GEMINI.request({"prompt": prompt}).prompt == "Ship @a"


def test_a_send_back_is_not_taken_for_the_owners_next_prompt():
    answer = json.loads(GEMINI.answer("stop", "Run the tests."))
    assert answer["decision"] == "deny"
    assert GEMINI.request({"prompt": answer["reason"]}).silent
