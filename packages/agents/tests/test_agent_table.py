import pytest

from rem_reflect.agents import AGENTS, named


@pytest.mark.parametrize(("text", "name"), [("codex", "codex"), (" Claude ", "claude-code"), ("PI", "pi")])
def test_an_agent_is_found_by_name_or_alias(text, name):
    assert named(text) is AGENTS[name]


@pytest.mark.parametrize("text", ["", "claud", "openai"])
def test_other_words_name_no_agent(text):
    assert named(text) is None


def test_no_name_or_format_belongs_to_two_agents():
    words = [word for agent in AGENTS.values() for word in (agent.name, *agent.aliases, *agent.other_formats)]
    assert len(words) == len(set(words))


@pytest.mark.parametrize("agent", AGENTS.values(), ids=AGENTS)
def test_a_row_sets_only_declared_fields(agent):
    assert {"name", "reader", "home"} <= vars(agent).keys() <= type(agent).__annotations__.keys()
