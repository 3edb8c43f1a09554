"""Reading is incremental and idempotent, and keeps no secret."""

import json
import shutil
import time

import pytest
import zstandard

from support.stories import claude_session, codex_session
from support.transcript_lines import jsonl


def totals(machine, agent="claude-code"):
    machine.run("collect")
    return machine.json("stats", "summary")["agents"][agent]


def test_a_torn_line_waits_and_a_bad_one_is_counted(machine):
    path = claude_session(machine.home, "/srv/shop", ["one", "two"])
    whole = b"{not json\n" + b'{"type":"from-the-future"}\n' + path.read_bytes()
    path.write_bytes(whole[:-20])
    assert machine.json("collect")["bad_lines"] == {str(path): 1}
    assert totals(machine)["owner_prompts"] == 1
    path.write_bytes(whole)
    assert machine.json("collect")["lines"] == 1
    assert totals(machine)["owner_prompts"] == 2
    assert machine.json("collect")["read"] == 0


def test_an_archived_or_compressed_session_is_not_counted_again(machine):
    path = codex_session(machine.home, "/srv/shop")
    before = totals(machine, "codex")
    archived = machine.home / ".codex" / "archived_sessions" / f"{path.name}.zst"
    archived.parent.mkdir()
    archived.write_bytes(zstandard.compress(path.read_bytes()))
    path.unlink()
    assert totals(machine, "codex") == before
    assert machine.rows("SELECT path, lines, gone FROM sources") == [(str(archived), 6, 0)]


def test_an_unreadable_file_is_named_and_stops_nothing(machine):
    broken = codex_session(machine.home, "/srv/shop").with_name("rollout-x.jsonl.zst")
    broken.write_bytes(b"not zstd at all")
    assert f"Could not read {broken}" in machine.run("run").stdout
    assert totals(machine, "codex")["sessions"] == 1


def test_typed_prompts_outlive_their_transcript_and_count_once(machine):
    at = time.time() - 500
    kept = claude_session(machine.home, "/srv/shop", ["still on disk"], name="kept", at=at)
    typed = [("still on disk", "kept", 0), ("still on disk", None, 0), ("long gone", "expired", -9999)]
    entries = [
        {"display": text, "project": "/srv/shop", "timestamp": int((at + shift) * 1000)}
        | ({"sessionId": session} if session else {})
        for text, session, shift in typed
    ]
    (machine.home / ".claude" / "history.jsonl").write_bytes(jsonl(*entries))
    assert totals(machine)["owner_prompts"] == 2
    kept.unlink()
    claude_session(machine.home, "/srv/shop", ["long gone"], name="expired", at=at - 9999)
    assert totals(machine)["owner_prompts"] == 2


def test_the_agents_own_overrides_are_followed(machine):
    claude_session(machine.folder, "/srv/shop")
    codex_session(machine.folder, "/srv/shop")
    folders = {"CLAUDE_CONFIG_DIR": ".claude", "CODEX_HOME": ".codex", "REM_REFLECT_STORE": "store"}
    env = {name: str(machine.folder / folder) for name, folder in folders.items()}
    assert machine.json("collect", **env)["read"] == 2
    assert not machine.store.exists()


def test_secrets_reach_neither_the_store_nor_the_output(machine):
    secret = "q7" + "Zx9Lm2Vb" * 2
    steps = [
        f"Always deploy with DB_PASSWORD={secret}",
        (f"psql postgres://app:{secret}@db/app", 1, f"API_KEY={secret}"),
    ]
    codex_session(machine.home, "/srv/shop", steps, remote=f"https://bot:{secret}@example.com/a/b.git")
    assert secret not in json.dumps(machine.json("run"))
    assert b"DB_PASSWORD" in machine.store_bytes()
    assert secret.encode() not in machine.store_bytes()


def test_more_homes_are_read_and_a_missing_one_is_named(machine):
    claude_session(machine.folder / "laptop", "/srv/shop")
    codex_session(machine.folder / "laptop", "/srv/shop", name="synced")
    shutil.copytree(machine.folder / "laptop" / ".codex", machine.home / ".codex")
    machine.configure(f'homes = ["{machine.folder}/laptop", "/no/such/volume"]')
    assert machine.json("collect")["problems"] == ["/no/such/volume: no such folder"]
    assert totals(machine)["sessions"] == totals(machine, "codex")["sessions"] == 1


@pytest.mark.parametrize("excluded", ["~/client", "example.com/acme/shop"])
@pytest.mark.parametrize("read_before", [False, True])
def test_an_excluded_folder_or_project_is_kept_out_until_it_is_let_back_in(machine, excluded, read_before):
    root = machine.repository("client/shop", "git@example.com:acme/shop.git")
    for _ in range(2):
        claude_session(machine.home, root)
    claude_session(machine.home, "/srv/other", ["hello"])
    if read_before:
        assert machine.json("run")["proposals"]
    machine.configure(f'exclude = ["{excluded}"]')
    assert "Left out 2 sessions: excluded by your settings" in machine.run("run").stdout
    assert (totals(machine)["sessions"], machine.json("queue")) == (1, [])
    assert read_before or b"vitest" not in machine.store_bytes()
    machine.configure("")
    assert totals(machine)["tool_calls"] == 4


def test_our_own_calls_and_throwaway_sessions_are_skipped_and_named(machine):
    claude_session(machine.home, "/srv/shop", ["[sno-oneshot] label this session"], name="ours")
    codex_session(machine.home, "/var/tmp/scratch", name="throwaway")
    delegated = codex_session(machine.home, "/srv/shop", name="delegated")
    delegated.write_text(delegated.read_text().replace('"cwd"', '"originator": "Claude Code", "cwd"'))
    assert {each["session"]: each["reason"] for each in machine.json("collect")["skipped"]} == {
        "ours": "our own one-shot call",
        "throwaway": "run in a temporary folder",
        "delegated": "delegated from Claude Code",
    }
    assert machine.rows("SELECT 1 FROM prompts UNION ALL SELECT 1 FROM calls") == []
