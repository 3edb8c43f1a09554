"""However a file grows or is disturbed, the store ends with the rows of one clean read."""

import os
import shutil
import sys
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rem_reflect.host import line_files
from rem_reflect.host.agents import find_sources
from rem_reflect.host.settings import Settings
from rem_reflect.host.sources import Home
from rem_reflect.ingest import one_source, reading_ahead
from rem_reflect.ingest.batches import batches
from rem_reflect.ingest.collecting import collect
from rem_reflect.ingest.one_source import ingest
from rem_reflect.store import database
from support import transcript_lines as lines
from support.examples import examples
from support.stories import claude_session, codex_session

STEPS = st.lists(
    st.sampled_from(
        [
            "Fix the cart",
            "不对，这个项目用 pnpm",
            ("npm test", 1, "Missing script"),
            ("tsx a.ts 2>&1 | tail", 0, "sh: tsx: command not found"),
            ("git push", 0, "To example.com:acme/shop.git"),
        ]
    ),
    min_size=1,
    max_size=6,
)
STORY = ["Fix the cart", ("npm test", 1, "Missing script"), "Thanks", ("ls", 0, "src")]
WRITERS = [claude_session, codex_session]
_clock = count(1)


class Scratch:
    def __init__(self, folder):
        self.home, self.db = folder, database.connect(str(folder / "store"))

    def collect(self, path=None, content=None):
        if path:
            path.write_bytes(content)
            os.utime(path, ns=(next(_clock), next(_clock)))
        collect(self.db, [Home(self.home)], Settings(), lambda done, total: None)
        return self.rows()

    def rows(self):
        tables = ("prompts", "replies", "calls", "usage", "hook_runs", "skill_loads", "sessions", "clues")
        return {
            table: sorted((row[1:] for row in self.db.execute(f"SELECT * FROM {table}")), key=repr)
            for table in tables
        }


@settings(max_examples=examples(30))
@given(st.sampled_from(WRITERS), STEPS, st.lists(st.floats(0, 1), max_size=5))
def test_any_split_into_appends_gives_the_rows_of_one_read(write, steps, cuts):
    with TemporaryDirectory() as folder:
        whole, pieces = Scratch(Path(folder, "whole")), Scratch(Path(folder, "pieces"))
        content = write(whole.home, "/srv/shop", steps, name="s").read_bytes()
        path = write(pieces.home, "/srv/shop", steps, name="s")
        for cut in sorted(cuts):
            pieces.collect(path, content[: int(cut * len(content))])
        assert pieces.collect(path, content) == whole.collect()


DISTURBANCES = {
    "truncated": lambda content: content[: len(content) // 2],
    "emptied": lambda content: b"",
    "replaced by itself": lambda content: content,
    "given a BOM": lambda content: b"\xef\xbb\xbf" + content,
    "given CRLF": lambda content: content.replace(b"\n", b"\r\n"),
}


@pytest.mark.parametrize("write", WRITERS)
@pytest.mark.parametrize("disturb", DISTURBANCES.values(), ids=DISTURBANCES)
def test_a_disturbed_file_loses_nothing_and_doubles_nothing(tmp_path, write, disturb):
    scratch = Scratch(tmp_path)
    path = write(scratch.home, "/srv/shop", STORY)
    content, before = path.read_bytes(), scratch.collect()
    assert len(before["calls"]) == len(before["prompts"]) == 2
    assert scratch.collect(path, disturb(content)) == before
    path.unlink()
    assert scratch.collect() == before
    assert scratch.collect(path, content) == before


def test_a_file_replaced_by_a_shorter_one_with_new_turns_keeps_both(tmp_path):
    scratch = Scratch(tmp_path)
    path = claude_session(scratch.home, "/srv/shop", STORY, name="s", at=1e9)
    scratch.collect(path, path.read_bytes())
    path.unlink()
    claude_session(scratch.home, "/srv/shop", ["A new turn"], name="s", at=1e9 + 60)
    assert len(scratch.collect()["prompts"]) == 3


def test_a_file_rewritten_in_a_newer_format_counts_each_moment_once(tmp_path):
    scratch = Scratch(tmp_path)
    path = codex_session(scratch.home, "/srv/shop", [])
    old = [lines.codex_header(), lines.codex_tokens(100, 100)]
    usage = {"input_tokens": 100, "cached_input_tokens": 50, "output_tokens": 1}
    new = [
        lines.codex_header(cli_version="2"),
        lines.codex("token_usage_record", response_id="r", usage=usage),
    ]
    assert len(scratch.collect(path, lines.jsonl(*old))["usage"]) == 1
    assert len(scratch.collect(path, lines.jsonl(*new))["usage"]) == 1


def test_a_read_that_runs_out_of_time_is_finished_by_the_next(tmp_path, monkeypatch):
    monkeypatch.setattr(line_files, "_CHUNK_BYTES", 100)
    scratch = Scratch(tmp_path)
    claude_session(scratch.home, "/srv/shop", STORY)
    with database.transaction(scratch.db):
        assert ingest(scratch.db, find_sources([Home(scratch.home)]).sources[0], deadline=0).lines == 1
    assert len(scratch.collect()["calls"]) == 2


@pytest.mark.parametrize("interpreter", [sys.executable, shutil.which("false")], ids=["working", "dying"])
def test_reading_ahead_changes_no_row(tmp_path, monkeypatch, interpreter):
    alone, helped = Scratch(tmp_path / "alone"), Scratch(tmp_path / "helped")
    for write in WRITERS * 3:
        write(alone.home, "/srv/shop", STORY)
    (alone.home / ".codex" / "sessions" / "broken.jsonl.zst").write_bytes(b"not zstd")
    helped.home, expected = alone.home, alone.collect()
    read_here = []
    monkeypatch.setattr(one_source, "batches", lambda *given: read_here.append(given) or batches(*given))
    monkeypatch.setattr(reading_ahead, "_MIN_TOTAL_BYTES", 0)
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    works = interpreter == sys.executable
    monkeypatch.setattr(sys, "executable", interpreter)
    assert helped.collect() == expected
    assert len(read_here) == (2 if works else 7)
