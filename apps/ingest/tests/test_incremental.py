"""However a file grows or is disturbed, the store ends with the rows of one clean read."""

import multiprocessing
import os
import shutil
import signal
import subprocess
import sys
import threading
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import count
from multiprocessing.process import BaseProcess
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import Mock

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
        # How often a row was rewritten does depend on the pieces that were read.
        self.db.execute("UPDATE sessions SET changes = 0")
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


START_METHODS = ["spawn", "fork"] if sys.platform == "linux" else ["spawn"]


def _history_for_workers(home, monkeypatch, cores):
    for write in WRITERS * 6:
        write(home, "/srv/shop", STORY)
    (home / ".codex" / "sessions" / "broken.jsonl.zst").write_bytes(b"not zstd")
    expected = Scratch(home).collect()
    monkeypatch.setattr(reading_ahead, "_MIN_TOTAL_BYTES", 0)
    monkeypatch.setattr(reading_ahead, "_TASK_BYTES", 3000)
    monkeypatch.setattr(reading_ahead, "_AHEAD_BYTES", 9000)
    monkeypatch.setattr(reading_ahead, "_cores", lambda: cores)
    shutil.rmtree(home / "store")
    return expected


@pytest.mark.parametrize("start_method", START_METHODS)
@pytest.mark.parametrize(("cores", "files_left"), [(1, 13), (2, 1), (64, 1)])
def test_the_number_of_workers_changes_no_row(tmp_path, monkeypatch, cores, files_left, start_method):
    monkeypatch.setattr(reading_ahead, "_start_method", lambda: start_method)
    expected, read_here = _history_for_workers(tmp_path, monkeypatch, cores), []
    monkeypatch.setattr(one_source, "batches", lambda *given: read_here.append(given) or batches(*given))
    assert Scratch(tmp_path).collect() == expected
    assert len(read_here) == files_left
    assert not multiprocessing.active_children()


def test_a_process_with_another_thread_is_not_forked():
    done = threading.Event()
    threading.Thread(target=done.wait).start()
    method = reading_ahead._start_method()
    done.set()
    assert method == "spawn"


@pytest.mark.parametrize("method", ["__init__", "submit"])
def test_workers_that_cannot_start_change_no_row(tmp_path, monkeypatch, method):
    expected = _history_for_workers(tmp_path, monkeypatch, 2)
    monkeypatch.setattr(ProcessPoolExecutor, method, Mock(side_effect=PermissionError))
    assert Scratch(tmp_path).collect() == expected


@pytest.mark.parametrize("start_method", START_METHODS)
def test_a_worker_ends_when_the_next_cannot_start(tmp_path, monkeypatch, start_method):
    expected, start = _history_for_workers(tmp_path, monkeypatch, 2), BaseProcess.start

    def start_only_one(process):
        if multiprocessing.active_children():
            raise BlockingIOError
        start(process)

    monkeypatch.setattr(reading_ahead, "_start_method", lambda: start_method)
    monkeypatch.setattr(BaseProcess, "start", start_only_one)
    assert Scratch(tmp_path).collect() == expected
    assert not multiprocessing.active_children()


def test_workers_that_die_change_no_row(tmp_path, monkeypatch):
    expected = _history_for_workers(tmp_path, monkeypatch, 2)
    monkeypatch.setattr(reading_ahead, "_follow_parent", partial(os._exit, 1))
    assert Scratch(tmp_path).collect() == expected


_KILLED_WHILE_READING = """
import os, signal, sys
from pathlib import Path
from rem_reflect.host.agents import find_sources
from rem_reflect.host.sources import Home
from rem_reflect.ingest import reading_ahead

reading_ahead._MIN_TOTAL_BYTES, reading_ahead._cores = 0, lambda: 3
reading_ahead._start_method = lambda: sys.argv[1]
sources = find_sources([Home(Path.cwd())]).sources
with reading_ahead.reading_ahead(sources) as ahead:
    print(len(list(ahead(sources[0]))), flush=True)
    os.kill(os.getpid(), signal.SIGKILL)
"""


@pytest.mark.parametrize("start_method", START_METHODS)
def test_workers_end_with_a_killed_parent_and_import_nothing_from_its_folder(tmp_path, start_method):
    claude_session(tmp_path, "/srv/shop", STORY)
    (tmp_path / "multiprocessing.py").write_text("print('imported from the folder')")
    command = [sys.executable, "-P", "-c", _KILLED_WHILE_READING, start_method]
    # The output ends only when every process that shares it has ended.
    done = subprocess.run(command, cwd=tmp_path, env={"HOME": str(tmp_path)}, capture_output=True, timeout=60)
    assert (done.returncode, done.stdout, done.stderr) == (-signal.SIGKILL, b"1\n", b"")
