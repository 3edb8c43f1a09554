import pytest

from rem_reflect.consent import Spending, exceeded_limit, may_include, may_include_memory


@pytest.mark.parametrize(
    ("spent", "planned", "exceeded"),
    [
        (Spending(5, 500), Spending(5, 500), None),
        (Spending(6, 0), Spending(5, 0), "daily_calls"),
        (Spending(0, 501), Spending(5, 500), "daily_tokens"),
        (Spending(6, 501), Spending(5, 500), "daily_calls"),
        (Spending(11, 2000), Spending(0, 0), None),
    ],
)
def test_several_calls_fit_only_if_all_of_them_do(spent, planned, exceeded):
    assert exceeded_limit(spent, Spending(calls=10, tokens=1000), planned) == exceeded


def test_one_agents_text_does_not_go_to_anothers_account():
    assert may_include(["codex"], agents=["codex"], provider=None)
    assert may_include([], agents=["codex"], provider=None)
    assert not may_include(["pi"], agents=["codex"], provider=None)
    assert not may_include(["codex", "pi"], agents=["codex"], provider="")


def test_a_named_provider_may_see_every_agents_text():
    assert may_include(["codex", "pi"], agents=["codex"], provider="ollama")


@pytest.mark.parametrize(
    ("admitted", "author", "provider", "included"),
    [
        (False, "capture from codex", None, True),
        (False, "capture from pi", None, False),
        (False, "owner", None, False),
        (True, "capture from pi", None, True),
        (False, "capture from pi", "ollama", True),
    ],
)
def test_a_memory_stays_with_its_agent_until_it_is_admitted(admitted, author, provider, included):
    assert may_include_memory(admitted=admitted, author=author, agent="codex", provider=provider) == included
