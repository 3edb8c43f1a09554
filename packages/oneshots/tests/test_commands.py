import json
import re
import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rem_reflect import oneshots
from rem_reflect.oneshots import CLIS, Call, Exit

PROBES = {
    "help": Exit(0, "--safe-mode --config --message-file"),
    "status": Exit(0, "", "Logged in using ChatGPT"),
    "features": Exit(0, "shell_tool stable true\nhooks stable true\nother stable true"),
    "models": Exit(0, '{"models": [{"slug": "a", "tool_mode": "code", "apply_patch_tool_type": "x"}]}'),
    "disabled": Exit(0, '{"value": ["ollama"]}'),
}
PIECES = ["@", "$", "\uff20", "\ufe6b", "\uff04", "\ue000", "\\", "\\uff20", "uff20", "a", " ", "\n", '"']
TEXTS = st.lists(st.sampled_from(PIECES)).map(lambda pieces: f"<{''.join(pieces)}>")


def call(prompt="Why?", probes=None, **more):
    return Call("Be brief.", prompt, probes=PROBES | (probes or {}), **more)


@pytest.mark.parametrize("agent", CLIS)
def test_every_command_carries_the_mark_the_system_prompt_and_the_model(agent):
    command = oneshots.command(agent, call("/compact", model="tiny")).unwrap()
    prompt = command.stdin or command.arguments[-1].removeprefix("--query=")
    assert prompt.startswith("[sno-oneshot]")
    assert prompt.endswith("/compact")
    assert "Be brief." in "".join([prompt, *command.arguments, *command.files.values()])
    assert any(word.endswith("tiny") for word in command.arguments)


@given(TEXTS, st.booleans())
def test_a_quote_comes_back_as_it_was_and_no_sign_goes_out(text, as_ascii):
    asked = call(text)
    sent = oneshots.command("openclaw", asked).unwrap().stdin
    assert not re.search(r"[@$]\S", sent)
    final = json.dumps({"quote": sent[sent.index("<") :]}, ensure_ascii=as_ascii)
    reply = oneshots.answer("openclaw", asked, Exit(0, json.dumps({"ok": True, "final": final}))).unwrap()
    assert json.loads(reply.text) == {"quote": text}


@pytest.mark.parametrize(
    ("agent", "probe", "kind"),
    [
        ("claude-code", {"help": Exit(0, "--print")}, "missing"),
        ("codex", {"status": Exit(1, "", "Not logged in")}, "login"),
        ("codex", {"models": Exit(2, "", "unknown command")}, "missing"),
        ("codex", {"features": Exit(2)}, "missing"),
        ("openclaw", {"help": Exit(0, "--message")}, "missing"),
        ("omp", {"disabled": Exit(1)}, "missing"),
    ],
)
def test_nothing_is_sent_without_isolation_or_a_login(agent, probe, kind):
    outage = oneshots.command(agent, call(probes=probe)).failure()
    assert (outage.kind, outage.sent) == (kind, False)


def test_codex_loses_its_tools_and_only_the_features_that_it_has():
    command = oneshots.command("codex", call()).unwrap()
    assert _after(command, "--disable") == ["shell_tool", "hooks"]
    [entry] = json.loads(command.files["models.json"])["models"]
    assert (entry["slug"], entry["tool_mode"], entry["apply_patch_tool_type"]) == ("a", None, None)


def test_codex_keeps_the_owners_provider_and_puts_no_secret_in_an_argument():
    config = """
        model = "large"
        profile = "home"
        profiles.home = { model = "small", model_provider = "own" }
        mcp_servers.files.command = "serve"
        [model_providers.own]
        base_url = "http://localhost:1/v1"
        experimental_bearer_token = "hush-1"
        http_headers.X-Key = "hush-2"
    """
    command = oneshots.command("codex", call(config=config, probes={"status": Exit(1)})).unwrap()
    settings = tomllib.loads("\n".join(_after(command, "-c")))
    own = settings["model_providers"][settings["model_provider"]]
    assert (_after(command, "-m"), own["base_url"]) == (["small"], "http://localhost:1/v1")
    assert command.environment == {own["env_key"]: "hush-1", own["env_http_headers"]["X-Key"]: "hush-2"}
    assert not re.search("hush|mcp_servers", " ".join(command.arguments))
    assert not oneshots.command("codex", call(config="model = ")).failure().sent


def test_hermes_gets_an_argument_only_as_a_last_resort():
    long = "é" * 70_000
    assert not oneshots.command("hermes", call(long)).failure().sent
    assert oneshots.command("hermes", call(long, interpreter="/v/python")).unwrap().program == "/v/python"
    assert (
        oneshots.command("hermes", call(long, {"help": Exit(0, "--query-file")}))
        .unwrap()
        .stdin.endswith(long)
    )


@pytest.mark.parametrize(
    ("head", "python"),
    [
        ("#!/v/bin/python3.12\n", "/v/bin/python3.12"),
        ("#!/bin/sh\n'''exec' '/a b/python' \"$0\" \"$@\"\n' '''\n", "/a b/python"),
        ("#!/usr/bin/env python\n", None),
    ],
)
def test_the_interpreter_comes_from_hermes_own_entry_point(head, python):
    assert oneshots.hermes_interpreter(f"{head}from hermes_cli.main import main\n") == python
    assert oneshots.hermes_interpreter(f"{head}import something_else\n") is None


def test_omp_keeps_off_what_the_owner_turned_off():
    overlay = json.loads(oneshots.command("omp", call()).unwrap().files["isolate.yml"])
    assert {"ollama", "mcp-json"} <= set(overlay["disabledProviders"])


def _after(command, flag):
    return [command.arguments[at + 1] for at, word in enumerate(command.arguments) if word == flag]


@pytest.mark.parametrize("agent", CLIS)
def test_no_argument_holds_a_prompt_so_a_batch_file_gets_them_all(agent):
    system, prompt = "Rule & reason.\n" * 1000, "100% of it\n" * 1000
    probes = PROBES | {"help": Exit(0, PROBES["help"].stdout + " --query-file")}
    command = oneshots.command(
        agent, Call(system, prompt, "tiny", probes=probes, is_batch_file=True)
    ).unwrap()
    assert [word for word in command.arguments if "\n" in word or len(word) > 200] == []
    assert system.strip() in "".join([command.stdin, *command.files.values()])
    named = " ".join([*command.arguments, *command.environment.values(), *command.files.values()])
    assert "system.md" not in command.files or "./system.md" in named


@pytest.mark.parametrize(
    ("agent", "more"),
    [
        ("hermes", {}),
        ("omp", {"folder": "C:/R&D/temp"}),
        ("pi", {"model": "a\nb"}),
        ("claude-code", {"model": "m" * 8000}),
        ("codex", {"config": 'openai_base_url = "http://localhost/?a=1&b=2"'}),
    ],
)
def test_a_command_that_cmd_would_cut_is_refused(agent, more):
    outage = oneshots.command(agent, call(is_batch_file=True, **more)).failure()
    assert "cmd.exe" in outage.reason
    assert not outage.sent
    assert oneshots.command(agent, call(**more)).unwrap().arguments
