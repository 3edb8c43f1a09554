"""One repeated id, bad link or wild date disturbs nothing else."""

import re
import time

import pytest

from rem_reflect.cli.context import Context
from rem_reflect.host.sources import Home
from rem_reflect.ingest.collecting import collect
from rem_reflect.transcripts._call_keys import CallKeys
from support import transcript_lines as lines
from support.stories import claude_session, codex_session, stamp

DAY = 86_400
WILD = [3650 * DAY, -9000 * DAY]


@pytest.mark.parametrize("parent_is_deleted", [False, True])
def test_calls_stored_by_id_alone_are_neither_lost_nor_doubled(machine, monkeypatch, parent_is_deleted):
    parent = claude_session(machine.home, "/repo", [(f"make {name}", 0, "") for name in "abc"], name="a")
    parent.write_text(re.sub(r'"call-\d+"', '"Bash_0"', parent.read_text()))
    parent.with_stem("b").write_text(parent.read_text().replace('"a"', '"b"'))
    monkeypatch.setattr(CallKeys, "add", lambda self, call_id, *_: call_id)
    context = Context(store=machine.store, home=Home(machine.home))
    collect(context.db, context.homes, context.settings, lambda *_: None)
    context.db.close()
    monkeypatch.undo()
    assert machine.rows("SELECT target FROM calls") == [("make c",)]
    machine.rows("UPDATE sources SET reader = 'older'")
    if parent_is_deleted:
        parent.unlink()
    machine.run("collect")
    assert sorted(machine.rows("SELECT target, outcome FROM calls")) == [(f"make {n}", "ok") for n in "abc"]


@pytest.mark.parametrize("write", [claude_session, codex_session])
def test_links_that_lead_nowhere_hide_nothing(machine, write):
    folder = write(machine.home, "/repo").parent
    for link in (folder / "-loop.jsonl", folder.parent / "-loop"):
        link.symlink_to(link.name)
    (folder / "-gone.jsonl").symlink_to("nowhere")
    (folder / "-up").symlink_to("..")
    assert "Verified 1 transcript" in machine.run("verify").stdout


@pytest.mark.parametrize("offset", WILD)
def test_a_session_with_a_wild_date_changes_no_score_window_or_receipt(machine, offset):
    def figures():
        machine.run("run")
        scores = machine.rows("SELECT id, score, sessions FROM proposals")
        return scores, machine.json("stats", "summary", "--since", "2020-06-01"), machine.json("receipts")

    root = machine.repository("shop")
    for days in (2, 3, 4):
        claude_session(machine.home, root, at=time.time() - days * DAY)
    machine.run("run")
    machine.run("accept", machine.json("queue")[0]["id"])
    before = figures()
    claude_session(machine.home, root, at=time.time() + offset)
    assert figures() == before


@pytest.mark.parametrize("offset", WILD)
def test_one_record_with_a_wild_date_does_not_stretch_its_session(machine, offset):
    path = claude_session(machine.home, "/repo", name="s")
    with path.open("ab") as file:
        file.write(lines.jsonl(lines.claude_user("Thanks", timestamp=stamp(time.time() + offset))))
    machine.run("collect")
    [(first, last)] = machine.rows("SELECT first_at, last_at FROM sessions")
    assert time.time() - DAY < first < last < time.time()
