import json

import pytest

from rem_reflect import recall
from rem_reflect.recall._agents._contract import Contract


@pytest.mark.parametrize("agent", recall.AGENTS)
def test_every_agent_with_hooks_offers_the_whole_contract(agent):
    contract = recall.contract(agent)
    assert [name for name in Contract.__annotations__ if not hasattr(contract, name)] == []
    assert contract.size("abc") == 3
    assert contract.request({"session_id": "s", "cwd": 7})[:2] == ("s", "")
    assert "advice" in str(json.loads(contract.answer("prompt", "advice")))
    if "before-tool" in contract.EVENTS:
        assert "reason" in str(json.loads(contract.refusal("reason")))


def test_an_agent_is_found_by_its_name_or_alias():
    assert [recall.agent_named(each) for each in (" Claude ", "omp", "vim")] == ["claude-code", "omp", None]
    assert "openclaw" in recall.FORGETFUL
    assert "codex" not in recall.FORGETFUL


def test_claude_codes_prompt_hook_answers_only_a_person():
    request = recall.contract("claude-code").request
    sources = ["user", "sdk", "system", "loop_wakeup", "schedule_wakeup", "poll_event"]
    answered = [source for source in sources if not request({"prompt": "go", "source": source}).silent]
    assert answered == ["user", "sdk"]
    assert request({"prompt": "<task-notification>done</task-notification>"}).silent
