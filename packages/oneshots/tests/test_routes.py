import json

import pytest

from rem_reflect import oneshots
from rem_reflect.oneshots import CLIS

URL = "https://me:hush@gateway.example:8443/v1"
OWN_PROVIDER = f'model_provider = "own"\n[model_providers.own]\nbase_url = "{URL}"\n'


def refusal(agent, variables, config=""):
    withheld = variables.keys() - oneshots.environment(variables, use_api_keys=False).keys()
    return oneshots.keyless_route(oneshots.routes(agent, variables, config), withheld, ())


@pytest.mark.parametrize("agent", CLIS)
def test_no_address_is_used_without_its_key(agent):
    assert CLIS[agent].addresses
    for address, keys in CLIS[agent].addresses.items():
        assert refusal(agent, {address: URL}) is None
        for key in keys:
            assert refusal(agent, {key: "k"}) is None
            outage = refusal(agent, {address: URL, key: "k"})
            assert not outage.sent
            assert all(
                word in outage.reason for word in (key, address, "gateway.example:8443", "use_api_keys")
            )
            assert "hush" not in outage.reason


@pytest.mark.parametrize(
    ("agent", "config", "is_refused"),
    [
        ("claude-code", json.dumps({"env": {"ANTHROPIC_BASE_URL": URL}}, indent=2), True),
        ("claude-code", json.dumps({"env": {"ANTHROPIC_BASE_URL": URL, "ANTHROPIC_AUTH_TOKEN": "k"}}), False),
        ("claude-code", json.dumps({"env": {"ANTHROPIC_BASE_URL": URL}, "apiKeyHelper": "key.sh"}), False),
        ("claude-code", json.dumps({"env": {"ANTHROPIC_BASE_URL": "https://api.anthropic.com"}}), False),
        ("claude-code", json.dumps({"env": {"ANTHROPIC_BASE_URL": "http://["}}), True),
        ("codex", f'openai_base_url = "{URL}"', True),
        ("codex", OWN_PROVIDER + "requires_openai_auth = true", True),
        ("codex", OWN_PROVIDER, False),
    ],
)
def test_an_address_in_the_agents_settings_counts(agent, config, is_refused):
    assert bool(refusal(agent, {"ANTHROPIC_API_KEY": "k", "CODEX_API_KEY": "k"}, config)) == is_refused


def test_the_pair_of_another_service_stops_no_call():
    assert refusal("pi", {"SHOP_BASE_URL": URL, "SHOP_API_KEY": "k"}) is None
    assert refusal("claude-code", {"OPENAI_BASE_URL": URL, "OPENAI_API_KEY": "k"}) is None
