import pytest

from rem_reflect.transcripts import ToolCall, read
from support.transcript_lines import jsonl
from support.transcript_tally import kept


@pytest.mark.parametrize("asked", [True, False])
def test_a_call_says_whether_it_asked_to_leave_the_sandbox(asked):
    given = {"command": "make", "dangerouslyDisableSandbox": asked}
    message = {"content": [{"type": "tool_use", "id": "k", "name": "Bash", "input": given}]}
    record = {"type": "assistant", "sessionId": "s", "uuid": "u", "message": message}
    [call] = kept(read("claude-code", jsonl(record)).events, ToolCall)
    assert (call.target, call.escalated) == ("make", asked)
