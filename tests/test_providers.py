"""Model calls through stand-ins for the agents' CLIs, and the commands about their logins."""

import signal
import subprocess
import time
from pathlib import Path

import pytest

from rem_reflect.oneshots import CLIS
from rem_reflect.projects import ONE_SHOT_FOLDER
from support.model_stand_ins import stand_in
from support.provider_calls import called, started

# Each call starts a new interpreter.
pytestmark = pytest.mark.slow

KEY = "sk-proj-" + "h4Tq9Zx2Lm7Vb1Nc6Rk3Wd8Js5Gy0PaU"


def eventually(condition):
    for _ in range(1200):
        if condition():
            return True
        time.sleep(0.05)
    return False


def gone(pids):
    """An orphan that nobody has reaped yet is dead too."""
    states = subprocess.run(["ps", "-o", "stat=", "-p", ",".join(map(str, pids))], capture_output=True).stdout
    return all(state.startswith(b"Z") for state in states.split())


@pytest.mark.parametrize("agent", CLIS)
def test_a_call_is_marked_keyless_and_made_from_an_empty_folder(machine, agent):
    cli = stand_in(machine, agent, ["Because."])
    assert called(machine, agent, OPENAI_API_KEY=KEY, ANTHROPIC_API_KEY=KEY)["text"] == "Because."
    [call] = cli.calls
    assert call["prompt"].startswith("[sno-oneshot]")
    assert call["env"]["REM_REFLECT_ONESHOT"] == "1"
    assert KEY not in str([call, cli.commands])
    assert Path(call["cwd"]).name.startswith(ONE_SHOT_FOLDER)
    assert call["in_cwd"] == []
    assert not Path(call["cwd"]).parent.exists()


@pytest.mark.parametrize("agent", CLIS)
def test_outages_are_told_apart(machine, agent):
    assert called(machine, agent, PATH=str(machine.folder))["kind"] == "missing"
    kinds = ["limit", "login", "error"]
    stand_in(machine, agent, [{"outage": kind} for kind in kinds])
    assert [called(machine, agent)["kind"] for _ in kinds] == kinds


def test_codex_without_a_login_gets_no_prompt_until_keys_are_allowed(machine):
    cli = stand_in(machine, "codex", ["Because."], logged_in=False)
    outage = called(machine, "codex", CODEX_API_KEY=KEY)
    assert (outage["kind"], outage["sent"], cli.calls) == ("login", False, [])
    assert "`use_api_keys = true` to pay with CODEX_API_KEY" in outage["reason"]
    machine.configure("use_api_keys = true")
    called(machine, "codex", CODEX_API_KEY=KEY)
    assert cli.calls[0]["env"]["CODEX_API_KEY"] == KEY


def test_a_hang_ends_with_its_child(machine):
    cli = stand_in(machine, "claude-code", [{"outage": "hang"}])
    machine.configure("model_timeout = 3")
    assert called(machine, "claude-code")["kind"] == "timeout"
    assert len(cli.hung) == 2
    assert eventually(lambda: gone(cli.hung))


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGHUP])
def test_stopping_us_ends_the_call_and_its_child(machine, stop):
    cli = stand_in(machine, "pi", [{"outage": "hang"}])
    with started(machine, "pi") as process:
        assert eventually(lambda: cli.hung)
        assert not gone(cli.hung)
        process.send_signal(stop)
        assert process.wait() == 128 + stop
    assert eventually(lambda: gone(cli.hung))
    assert not Path(cli.calls[0]["cwd"]).exists()


def test_openclaw_gets_280_seconds_at_most(machine):
    cli = stand_in(machine, "openclaw", ["Because."])
    called(machine, "openclaw")
    assert "--timeout 280" in " ".join(cli.calls[0]["argv"])


def test_cursor_runs_in_a_home_that_holds_only_its_login(machine):
    cli = stand_in(machine, "cursor", ["Because."])
    login, hooks = machine.home / "xdg/cursor/auth.json", machine.home / ".cursor/hooks.json"
    for path in (login, hooks):
        path.parent.mkdir(parents=True)
        path.write_text(path.name)
    for _ in range(2):
        called(machine, "cursor", XDG_CONFIG_HOME=str(machine.home / "xdg"))
    home, env = machine.store / ".loop-home/cursor", cli.calls[1]["env"]
    assert (env["HOME"], env["XDG_CONFIG_HOME"]) == (str(home), str(home / ".config"))
    assert [path.read_text() for path in home.rglob("*") if path.is_file()] == ["auth.json"]
    machine.run("logout", "cursor")
    assert (home.exists(), login.exists()) == (False, True)


def test_providers_says_who_pays_and_asks_no_model(machine):
    clis = [stand_in(machine, "codex", ["No."]), stand_in(machine, "claude-code", ["No."], logged_in=False)]
    listed = {each["provider"]: each for each in machine.json("providers", ANTHROPIC_API_KEY=KEY)}
    assert (listed["codex"]["logged_in"], listed["codex"]["pays"]) == (True, "ChatGPT")
    assert listed["claude-code"]["logged_in"] is False
    assert listed["claude-code"]["withheld_keys"] == ["ANTHROPIC_API_KEY"]
    assert not listed["openai"]["installed"]
    assert "Not passed on: ANTHROPIC_API_KEY" in machine.run("providers", ANTHROPIC_API_KEY=KEY).stdout
    assert [cli.calls for cli in clis] == [[], []]


def test_a_key_goes_to_the_cli_on_standard_input_and_nowhere_else(machine):
    cli = stand_in(machine, "codex", ["Because."], logged_in=False)
    machine.run("login", "codex", "--api-key", code=1)
    assert KEY not in machine.run("login", "--api-key", KEY, code=1).stderr
    machine.run("login", "codex", "--dry-run")
    assert cli.commands == []
    done = machine.run("login", "codex", "--api-key", stdin=KEY)
    assert [(each["argv"], each["stdin"]) for each in cli.commands] == [
        (["login", "--with-api-key"], f"{KEY}\n")
    ]
    assert KEY not in done.stdout + done.stderr + machine.store_bytes().decode(errors="replace")
    assert called(machine, "codex")["text"] == "Because."
    machine.run("logout", "codex")
    assert called(machine, "codex")["kind"] == "login"


def test_login_says_what_to_do_where_it_cannot_help(machine):
    stand_in(machine, "pi", ["No."])
    stand_in(machine, "claude-code", ["No."])
    assert "/login" in machine.run("login", "pi", code=1).stderr
    assert "use_api_keys" in machine.run("login", "claude", "--api-key", stdin=KEY, code=1).stderr
    assert "provider_key_variable" in machine.run("login", "openai", code=1).stderr
    assert "Name one of" in machine.run("logout", code=1).stderr


def test_a_gateway_gets_its_key_or_no_call(machine):
    cli = stand_in(machine, "claude-code", ["Because."])
    gateway = {"ANTHROPIC_BASE_URL": "http://localhost:9/v1", "ANTHROPIC_AUTH_TOKEN": KEY}
    outage = called(machine, "claude-code", **gateway)
    assert outage["reason"].endswith("Set `use_api_keys = true`")
    listed = {each["provider"]: each for each in machine.json("providers", **gateway)}
    assert listed["claude-code"]["hosts"] == ["localhost:9"]
    assert "No call is made to claude-code" in machine.run("providers", **gateway).stdout
    assert (outage["sent"], cli.calls, cli.commands) == (False, [], [])
    machine.configure("use_api_keys = true")
    assert called(machine, "claude-code", **gateway)["text"] == "Because."
    assert gateway.items() <= cli.calls[0]["env"].items()
