"""Verify fails when the store lacks something that is on disk, and only then."""

from contextlib import closing

import pytest

from rem_reflect.cli.context import Context
from rem_reflect.cli.history.verifier import verify
from rem_reflect.host.settings import Settings
from rem_reflect.host.sources import Home
from rem_reflect.ingest.collecting import collect
from rem_reflect.store import coverage, database
from rem_reflect.transcripts._call_keys import CallKeys
from support import transcript_lines as lines
from support.stories import claude_session, codex_session

OF_CLAUDE = "source IN (SELECT id FROM sources WHERE agent = 'claude-code')"


@pytest.mark.parametrize(
    "damage",
    [
        f"DELETE FROM calls WHERE outcome = 'failed' AND {OF_CLAUDE}",
        f"DELETE FROM prompts WHERE {OF_CLAUDE}",
        f"DELETE FROM usage WHERE {OF_CLAUDE}",
        f"DELETE FROM sessions WHERE {OF_CLAUDE}",
        f"UPDATE calls SET outcome = NULL WHERE {OF_CLAUDE}",
        "UPDATE sources SET state = NULL WHERE agent = 'claude-code'",
    ],
)
@pytest.mark.slow
def test_a_loss_is_named_by_its_file_and_repaired(machine, damage):
    hurt, sound = claude_session(machine.home, "/repo"), codex_session(machine.home, "/repo")
    assert "Verified 2 transcripts" in machine.run("verify").stdout
    before = machine.json("stats", "summary")
    machine.rows(damage)
    said = machine.run("verify", code=1).stdout
    assert (str(hurt) in said, str(sound) in said, "--repair" in said) == (True, False, True)
    assert machine.json("verify", "--repair")["repaired"] == [str(hurt)]
    assert machine.json("stats", "summary") == before


def test_a_deleted_transcript_and_its_typed_history_are_no_loss(machine):
    path = claude_session(machine.home, "/repo", name="gone", at=1_780_000_000)
    typed = [
        {"display": text, "timestamp": 1_780_000_000_000, "project": "/repo", "sessionId": session}
        for text, session in (("Run the tests", "gone"), ("Only typed here", "other"))
    ]
    (machine.home / ".claude" / "history.jsonl").write_bytes(lines.jsonl(*typed))
    machine.run("verify")
    path.unlink()
    machine.run("verify")
    assert machine.rows("DELETE FROM prompts WHERE via = 'history' RETURNING text") == [("Only typed here",)]
    assert [gap["missing"] for gap in machine.json("verify", code=1)["gaps"]] == [{"prompts": 1}]
    machine.run("verify", "--repair")


def test_a_skipped_session_is_no_loss(machine):
    claude_session(machine.home, "/repo")
    machine.run("collect")
    machine.rows("UPDATE sessions SET skip = 'purged'")
    machine.rows("DELETE FROM calls")
    assert machine.json("verify")["ok"]


def test_a_file_that_cannot_be_read_fails(machine):
    broken = codex_session(machine.home, "/repo").with_name("rollout-x.jsonl.zst")
    broken.write_bytes(b"not compressed at all")
    assert f"Could not read {broken}" in machine.run("verify", code=1).stdout


def test_growth_between_the_two_readings_is_no_loss(machine):
    claude_session(machine.home, "/repo", name="live")
    with closing(coverage.throwaway()) as fresh, closing(database.connect(str(machine.store))) as db:
        assert collect(fresh, [Home(machine.home)], Settings(), lambda *_: None).read == 1
        assert len(coverage.gaps(db, fresh)) == 1
        claude_session(machine.home, "/repo", name="live")
        codex_session(machine.home, "/repo")
        machine.run("collect")
        assert coverage.gaps(db, fresh) == []


@pytest.mark.parametrize("write", [claude_session, codex_session])
def test_calls_that_a_reader_loses_every_time_are_found(machine, monkeypatch, write):
    path = write(machine.home, "/repo", ["Build it", *[(f"make {name}", 0, "") for name in "abc"]])
    assert machine.json("verify")["ok"]
    monkeypatch.setattr(CallKeys, "add", lambda *_: "one key for all")
    verified = verify(Context(store=machine.home / "faulty", home=Home(machine.home)), repair=True)
    assert (verified.ok, verified.gaps) == (False, [])
    assert [(gap.path, gap.missing) for gap in verified.uncounted] == [(str(path), {"calls": 2})]


def test_a_forks_copies_are_no_loss(machine):
    parent = claude_session(machine.home, "/repo", name="parent")
    parent.with_stem("fork").write_text(parent.read_text().replace('"parent"', '"fork"'))
    assert machine.json("verify")["ok"]
