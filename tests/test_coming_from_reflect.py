"""What someone who used the tool `reflect` expects to find."""

import json
import os
import pty
import subprocess
import tomllib

import pytest

from support.model_stand_ins import stand_in
from support.stories import WRONG_THEN_RIGHT, claude_session, codex_session

KEY = "sk-proj-" + "h4Tq9Zx2Lm7Vb1Nc6Rk3Wd8Js5Gy0PaU"
REQUEST = "Add a page about quokkas to the shop"
CORRECTION = "No, that's wrong. Use the staging bucket. " + "It has the same layout as before. " * 12


def on_terminal(machine, typed, *arguments):
    ours, theirs = pty.openpty()
    os.write(ours, typed.encode())
    command = [machine.programs / "rem-reflect", *arguments]
    done = subprocess.run(command, stdin=theirs, env=machine.env, capture_output=True, text=True, timeout=120)
    os.close(ours)
    os.close(theirs)
    assert done.returncode == 0, done.stderr
    return done.stdout


def prompts(machine):
    return [text for (text,) in machine.rows("SELECT text FROM prompts ORDER BY line")]


def test_every_codex_home_is_read_and_a_shared_session_counts_once(machine):
    homes = [
        machine.home / ".codex",
        machine.home / "work",
        machine.home / "Library/Application Support/orca/codex-accounts/a/home",
        machine.home / ".config/orca/codex-accounts/b/home",
        machine.home / "AppData/Roaming/orca/codex-runtime-home/home",
    ]
    shared = codex_session(machine.folder, "/srv/shop", ["in every home"])
    for number, home in enumerate(homes):
        (home / "sessions").mkdir(parents=True)
        own = codex_session(machine.folder, "/srv/shop", [f"home {number}"])
        own.rename(home / "sessions" / own.name)
        os.link(shared, home / "sessions" / shared.name)
    machine.run("collect", CODEX_HOME=str(homes[1]))
    assert sorted(prompts(machine)) == [*(f"home {number}" for number in range(5)), "in every home"]


def test_stats_alone_is_the_summary(machine):
    claude_session(machine.home, "/srv/shop")
    machine.run("collect")
    assert machine.run("stats").stdout == machine.run("stats", "summary").stdout
    assert machine.json("stats") == machine.json("stats", "summary")
    assert "after `tools`" in machine.run("stats", "--json", "tools", code=2).stderr


@pytest.mark.slow
def test_login_offers_a_choice_and_takes_the_key_from_the_variable(machine):
    codex = stand_in(machine, "codex", [], logged_in=False)
    stand_in(machine, "claude-code", [])
    assert "codex login" in on_terminal(machine, "2\n", "login", "--dry-run")
    done = machine.run("login", "codex", "--api-key", OPENAI_API_KEY=KEY, CODEX_API_KEY="other")
    assert "OPENAI_API_KEY" in done.stdout
    assert KEY not in done.stdout + done.stderr
    machine.run("login", "codex", "--api-key", stdin="piped", OPENAI_API_KEY=KEY)
    assert [each["stdin"] for each in codex.commands] == [f"{KEY}\n", "piped\n"]


def test_only_corrections_are_kept_from_a_run_or_a_hook(machine):
    machine.configure('keep_prompts = "corrections"')
    machine.run("collect")
    path = claude_session(
        machine.home, "/srv/shop", [REQUEST, *WRONG_THEN_RIGHT[-2:], CORRECTION], name="one"
    )
    machine.hook(
        "stop", "claude-code", {"session_id": "one", "transcript_path": str(path), "cwd": "/srv/shop"}
    )
    assert prompts(machine) == ["", CORRECTION[:300]]
    codex_session(machine.home, "/srv/shop", [REQUEST])
    machine.run("run")
    machine.run("verify")
    assert len(prompts(machine)) == 3
    assert b"quokka" not in machine.store_bytes()


def test_stored_prompts_are_erased_and_come_back_from_the_transcripts(machine):
    claude_session(machine.home, "/srv/shop", [REQUEST, CORRECTION])
    machine.run("run")
    assert "quokkas" in machine.run("search", "quokkas", "--all-projects").stdout
    assert "`search`" in machine.run("config", "keep_prompts", "corrections", code=1).stderr
    machine.run("config", "keep_prompts", "corrections", "--yes")
    machine.run("collect")
    assert prompts(machine) == ["", CORRECTION[:300]]
    assert b"quokka" not in machine.store_bytes()
    machine.run("config", "keep_prompts", "all")
    machine.run("collect")
    assert prompts(machine)[0] == REQUEST


def test_only_its_users_hear_of_it_and_the_commands_carry_its_settings_over(machine):
    assert machine.run("collect").stderr + machine.run("config").stderr == ""
    (folder := machine.home / ".claude-reflect").mkdir()
    (folder / "config.json").write_text(
        json.dumps({"provider": "codex", "window_days": 30, "language": "ko"})
    )
    told = machine.run("collect").stderr
    assert "config keep_prompts corrections" in told
    assert "run `rem-reflect config provider codex`, `rem-reflect config language ko`." in told
    assert machine.run("collect").stderr == ""
    assert machine.run("config").stderr == told
    machine.configure('provider = "codex"\nlanguage = "ko"\nkeep_prompts = "all"')
    assert machine.run("config").stderr == ""
    (folder / "config.json").write_text("{")
    assert "cannot be read" in machine.run("config").stderr


def test_a_language_says_when_no_model_writes_findings(machine):
    assert "config prose on" in machine.run("config", "language", "ko").stderr
    machine.configure("prose = true")
    assert machine.run("config", "language", "ko").stderr == ""


@pytest.mark.slow
def test_setup_offers_what_is_off_once_with_its_cost(machine):
    (machine.home / ".claude").mkdir()
    setup = ("setup", "--no-schedule", "--model-calls", "--learn-weekly", "off")
    shown = on_terminal(machine, "9\n1, 2\ny\n", *setup)
    assert shown.count("Cost: ") == 4
    saved = tomllib.loads((machine.store / "config.toml").read_text())
    assert saved["memory"] == {"capture": "queue"}
    assert (saved["judge"], saved["prose"], saved["stop_prompt"]) == (True, False, False)
    again = on_terminal(machine, "", *setup)
    assert "Nothing to change" in again
    assert "Cost: " not in again
