import json

import pytest

from rem_reflect import agents, oneshots
from rem_reflect.oneshots import CLIS, Account, Call, Exit


def test_every_row_that_names_a_module_has_its_cli():
    programs = {row.name: row.programs[0] for row in agents.AGENTS.values() if row.oneshot}
    assert {name: cli.program for name, cli in CLIS.items()} == programs


def test_only_keys_that_are_set_and_that_the_cli_reads_are_listed():
    variables = {"OPENAI_API_KEY": "a", "HF_TOKEN": "b", "CODEX_API_KEY": "", "PATH": "/bin"}
    assert oneshots.api_keys(CLIS["codex"], variables) == ("OPENAI_API_KEY",)
    assert oneshots.api_keys(CLIS["claude-code"], variables) == ()
    assert oneshots.api_keys(CLIS["pi"], variables) == ("HF_TOKEN", "OPENAI_API_KEY")


@pytest.mark.parametrize(
    ("agent", "status", "account"),
    [
        ("claude-code", Exit(0, '{"loggedIn": true, "subscriptionType": "max"}'), Account(True, "max")),
        ("claude-code", Exit(1, '{"loggedIn": false}'), Account(False)),
        ("claude-code", Exit(2, "unknown command"), Account(None)),
        ("codex", Exit(0, "", "Logged in using an API key - sk-1"), Account(True, "an API key")),
        ("codex", Exit(1, "", "Not logged in"), Account(False)),
        ("cursor", Exit(0, "Logged in as owner@example.com\n"), Account(True, "owner@example.com")),
        ("cursor", Exit(0, "Not logged in"), Account(False)),
    ],
)
def test_the_account_is_read_from_the_status_command(agent, status, account):
    assert CLIS[agent].account(Call("", "", probes={"status": status})) == account


def test_a_chat_request_is_marked_once_and_has_a_system_message_only_if_given():
    user = {"role": "user", "content": "[sno-oneshot]\n\nWhy?"}
    request = json.loads(oneshots.chat_request("tiny", "", "[sno-oneshot]Why?"))
    assert request == {"model": "tiny", "messages": [user], "stream": False}
    messages = json.loads(oneshots.chat_request("tiny", "Be brief.", "Why?"))["messages"]
    assert messages == [{"role": "system", "content": "Be brief."}, user]
