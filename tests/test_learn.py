"""`learn` from end to end: through a scripted model, and by printing a dossier and reading its answer."""

import json
import os
import pty
import re
import select
import shlex
import subprocess
import sys
import time

import pytest

from support.model_stand_ins import stand_in
from support.privileges import without_roots_override
from support.stories import claude_session, codex_session, stamp

RULE = "Pull requests here are opened as a draft, always."
ADVICE = "Open it as a draft."
NONE = '{"lessons": []}'
DAY = 86_400


@pytest.fixture
def shop(machine):
    root = machine.repository("shop", "git@example.com:acme/shop.git")
    claude_session(machine.home, root, ("Add a discount", RULE), name="first", at=time.time() - 90 * DAY)
    codex_session(machine.home, root, ("Rename the cart",))
    return root


def answer(dossier, quote="opened as a draft, always", **more):
    tag = re.findall(r"\[(P\d+)\]", dossier["text"].partition(RULE)[0])[-1]
    lesson = {
        "trigger": "opening a pull request",
        "advice": ADVICE,
        "evidence": [{"tag": tag, "quote": quote}],
    }
    return json.dumps({"dossier": dossier["id"], "lessons": [lesson | more]})


def printed(machine, shop, *flags):
    return machine.json("learn", "--print", *flags, cwd=shop)


def learned(machine):
    return [each["advice"] for each in machine.json("queue") if each["source"] == "learned"]


def long_history(machine, shop, sessions=12):
    """Returns a word from each prompt."""
    words = []
    for day in range(sessions):
        marks = [f"mark{day}x{n}z" for n in range(20)]
        prompts = [f"{mark} " + " ".join(f"w{day}{n}{k}" for k in range(22)) for n, mark in enumerate(marks)]
        claude_session(machine.home, shop, prompts, at=time.time() - (30 - day) * DAY)
        words += marks
    return words


def test_a_printed_dossier_is_answered_from_any_folder_after_the_history_has_grown(machine, shop):
    [dossier] = printed(machine, shop)
    assert machine.run("learn", "--print", cwd=shop).stdout == dossier["text"]
    assert {"tag", "file", "line"} == set(dossier["entries"][0])
    claude_session(machine.home, shop, ("Something earlier",), at=time.time() - 99 * DAY)
    machine.run("collect")

    said = machine.run("learn", "--answer", "-", stdin=f"Here you are:\n{answer(dossier)}").stdout

    assert ADVICE in said
    assert "opened as a draft, always" in said
    assert "rem-reflect review" in said
    assert learned(machine) == [ADVICE]
    assert machine.json("sent") == []
    assert "Something earlier" in printed(machine, shop)[0]["text"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_an_answer_is_read_in_any_unicode_encoding(machine, shop, encoding):
    path = machine.home / "answer.json"
    path.write_text(answer(printed(machine, shop)[0]), encoding)
    machine.run("learn", "--answer", path)
    assert learned(machine) == [ADVICE]
    assert printed(machine, shop) == []


def test_a_yes_sends_once_and_changes_no_setting(machine, shop):
    machine.configure("model_calls = false")
    model = stand_in(machine, "claude-code", [answer(printed(machine, shop)[0])])

    question = machine.run("learn", cwd=shop, code=1).stderr
    assert re.search(r"tokens .* to claude-code.* claude-code, codex in example.com/acme/shop", question)
    assert "Nightly model calls are off" in question
    assert "--yes" in question
    assert model.calls == []

    machine.run("learn", "--yes", cwd=shop)
    assert learned(machine) == [ADVICE]
    assert "Nothing is new" in machine.run("learn", "--yes", cwd=shop).stderr
    assert len(model.calls) == 1
    assert [(each["purpose"], each["destination"]) for each in machine.json("sent")] == [
        ("learn", "claude-code")
    ]
    assert (machine.store / "config.toml").read_text() == "model_calls = false"

    machine.run("learn", "--yes", "--since", "all", cwd=shop)
    assert len(model.calls) == 2
    assert learned(machine) == [ADVICE]


def test_an_agent_that_is_logged_out_is_not_offered(machine, shop):
    stand_in(machine, "claude-code", [NONE], logged_in=False)
    assert "learn --print" in machine.run("learn", "--yes", cwd=shop, code=1).stderr
    codex = stand_in(machine, "codex", [NONE])
    machine.run("learn", "--yes", cwd=shop)
    assert len(codex.calls) == 1


def test_a_dry_run_sends_nothing(machine, shop):
    model = stand_in(machine, "codex", [NONE])
    [preview] = machine.json("learn", "--dry-run", "--provider", "codex", cwd=shop)["would_send"]
    with open(preview["file"], encoding="utf-8") as file:
        assert RULE in file.read()
    assert model.calls == []
    assert printed(machine, shop)


@pytest.mark.parametrize("reply", ["I cannot help with that.", {"outage": "error"}])
def test_a_failed_call_leaves_the_history_unread(machine, shop, reply):
    model = stand_in(machine, "codex", [reply])
    assert "is not finished" in machine.run("learn", "--yes", cwd=shop, code=1).stderr
    assert len(model.calls) == 1
    assert printed(machine, shop)


def test_an_invented_quote_is_dropped_aloud_and_leaves_the_history_unread(machine, shop):
    [dossier] = printed(machine, shop)
    said = machine.run("learn", "--answer", "-", stdin=answer(dossier, "never said by anyone")).stdout
    assert "Dropped 1 lesson" in said
    assert learned(machine) == []
    assert printed(machine, shop) == [dossier]


def test_an_answer_to_a_forgotten_dossier_keeps_what_the_history_proves(machine, shop):
    forgotten = printed(machine, shop)[0] | {"id": "D-000000"}
    refusal = machine.run("learn", "--answer", "-", stdin=answer(forgotten, "never said"), code=1).stderr
    assert "D-000000" in refusal
    machine.run("learn", "--answer", "-", stdin=answer(forgotten))
    assert learned(machine) == [ADVICE]
    assert printed(machine, shop)


def test_a_long_history_is_asked_in_parts_that_carry_the_lessons_so_far(machine, shop):
    marks = long_history(machine, shop)
    machine.configure("learn_tokens = 12000")
    model = stand_in(machine, "codex", [answer(printed(machine, shop)[0]), NONE])

    machine.run("learn", "--yes", "--provider", "codex", cwd=shop)

    assert len(model.prompts) > 1
    assert ADVICE in model.prompts[-1].partition("# Known lessons\n")[2]
    assert {sum(mark in prompt for prompt in model.prompts) for mark in marks} == {1}
    assert printed(machine, shop) == []


def test_an_agent_reads_one_text_in_parts_while_its_session_grows(machine, shop):
    long_history(machine, shop)
    [dossier] = printed(machine, shop)
    parts = []
    while not parts or "last part" not in parts[-1]:
        parts.append(
            machine.run("learn", "--print", "--part", len(parts) + 1, cwd=shop, CLAUDECODE="1").stdout
        )
        claude_session(machine.home, shop, (f"More work, number {len(parts)}",))
        machine.run("collect")

    assert len(parts) > 1
    assert max(map(len, parts)) < 25_000
    assert [line for part in parts for line in part.splitlines()[1:-1] if line] == [
        line for line in dossier["text"].splitlines() if line
    ]
    assert [(each["destination"], each["status"]) for each in machine.json("sent")] == len(parts) * [
        ("claude-code", "printed")
    ]
    assert "Today: 0 of" in machine.run("sent").stdout
    assert "no part 99" in machine.run("learn", "--part", 99, cwd=shop, code=1).stderr


def test_outside_a_project_it_lists_them_and_all_projects_skips_the_quiet_ones(machine, shop):
    assert "example.com/acme/shop (2 sessions)" in machine.run("learn", "--yes", code=1).stderr
    long_history(machine, machine.repository("blog", "git@example.com:acme/blog.git"), sessions=1)
    assert [each["project"] for each in printed(machine, None, "--all-projects")] == ["example.com/acme/blog"]
    assert len(printed(machine, shop, "--all-projects")) == 2
    assert len(printed(machine, None, "--project", "shop")) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="drops a Linux capability")
def test_a_read_only_store_prints_and_gives_the_owner_the_command(machine, shop):
    def sandboxed(*words, stdin=""):
        command = [machine.programs / "rem-reflect", "learn", *words]
        options = {"env": machine.env | {"TMPDIR": str(machine.home)}, "cwd": shop, "input": stdin}
        return subprocess.run(
            command, preexec_fn=without_roots_override, capture_output=True, text=True, **options
        )

    machine.run("collect")
    machine.rows("PRAGMA wal_checkpoint(TRUNCATE)")
    (machine.store / "reflect.db").chmod(0o400)
    machine.store.chmod(0o500)
    [dossier] = json.loads(sandboxed("--print", "--json").stdout)
    refusal = sandboxed("--answer", "-", stdin=answer(dossier))
    machine.store.chmod(0o700)
    (machine.store / "reflect.db").chmod(0o600)

    assert refusal.returncode == 1
    machine.run(*shlex.split(refusal.stderr.splitlines()[-1])[1:])
    assert learned(machine) == [ADVICE]
    assert printed(machine, shop) == []


def test_purge_and_retention_remove_printed_dossiers(machine, shop):
    printed(machine, shop)
    machine.run("purge", "--session", "first", "--yes")
    assert RULE.encode() not in machine.store_bytes()
    printed(machine, shop)
    assert machine.rows("SELECT count(*) FROM dossiers") == [(1,)]
    machine.rows("UPDATE dossiers SET printed_at = printed_at - ?", 31 * DAY)
    machine.run("run", "--now", stamp(time.time()))
    assert machine.rows("SELECT count(*) FROM dossiers") == [(0,)]


def test_a_printed_dossier_is_masked_again_and_can_still_be_answered(machine, shop):
    [dossier] = printed(machine, shop)
    secret = "ghp_" + "a1B2c3" * 6
    machine.rows("UPDATE dossiers SET dossier = replace(dossier, 'Rename the cart', ?)", f"Use {secret}")
    machine.rows("DELETE FROM notes WHERE name LIKE '%mask%' OR name LIKE '%redact%'")

    machine.run("learn", "--answer", "-", stdin=answer(dossier))

    assert secret.encode() not in machine.store_bytes()
    assert printed(machine, shop) == []


def test_invalid_sno_settings_refuse_even_with_a_yes(machine, shop):
    model = stand_in(machine, "codex", [NONE])
    (machine.home / ".sno").mkdir(exist_ok=True)
    (machine.home / ".sno" / "settings.json").write_text("{")
    assert "settings.json" in machine.run("learn", "--yes", cwd=shop, code=1).stderr
    assert model.calls == []


@pytest.mark.slow
def test_on_a_terminal_it_offers_the_busiest_project_asks_and_leads_into_review(machine, shop):
    stand_in(machine, "codex", [answer(printed(machine, shop)[0])])
    keyboard, device = pty.openpty()

    def wait_for(words):
        shown = b""
        while words.encode() not in shown:
            assert select.select([keyboard], [], [], 60)[0], shown
            shown += os.read(keyboard, 65536)

    streams = {"stdin": device, "stdout": device, "stderr": device}
    env = machine.env | {"TERM": "xterm"}
    process = subprocess.Popen(
        [machine.programs / "rem-reflect", "learn"], env=env, cwd=machine.home, **streams
    )
    try:
        for question, keys in (("busiest", "y\n"), ("Send it?", "y\n"), ("Review them", "\n"), (ADVICE, "a")):
            wait_for(question)
            os.write(keyboard, keys.encode())
        wait_for("1 accepted")
        os.write(keyboard, b"q")
        wait_for("1 accepted.")
        assert process.wait(60) == 0
    finally:
        process.kill()
        os.close(keyboard)
        os.close(device)
    assert [each["advice"] for each in machine.json("queue", "--status", "accepted")] == [ADVICE]


def test_with_no_sessions_it_names_a_command_that_says_where_it_looked(machine):
    [command] = re.findall(r"`rem-reflect (\w+)` says where", machine.run("learn", "--print", code=1).stderr)
    assert ".claude" in machine.run(command).stdout
