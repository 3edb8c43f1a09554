"""Laws that hold for every format."""

import json
import subprocess
import sys
from typing import get_args

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rem_reflect.transcripts import Format, Prompt, State, ToolCall, ToolResult, read, started_at
from support import transcript_lines as t
from support.damage import damaged
from support.transcript_tally import kept

SECRET = "hunter2 é"
RECORDS = {
    "claude-code": [
        t.claude_user(SECRET),
        t.claude_user("look", isSidechain=True),
        t.claude_reply({"type": "text", "text": SECRET}, isSidechain=True, parentUuid="x"),
        t.claude_call("a", "Bash", {"command": SECRET}, cwd="/elsewhere"),
        t.claude_result("a", SECRET),
        t.claude_result("a", "Exit code 2\n" + SECRET, error=True),
        t.claude_call("b", "Skill", {"skill": "deploy", "args": SECRET}),
        t.claude_result("b", "Launching"),
        t.claude_user("Base directory for this skill: /k/deploy\n" + SECRET, isMeta=True),
        *(t.claude_queue(operation, SECRET) for operation in ("enqueue", "dequeue", "remove", "popAll")),
        t.claude("attachment", attachment={"type": "queued_command", "prompt": SECRET}),
        t.claude("attachment", attachment={"type": "hook_success", "hookEvent": "Stop", "command": SECRET}),
        t.claude("system", subtype="stop_hook_summary", hookInfos=[{"command": SECRET}]),
    ],
    "claude-history": [
        {"display": SECRET, "timestamp": 1772359200000, "project": "/repo"},
        {"display": "/deploy now", "timestamp": 1772359201000, "project": "/repo", "sessionId": "s"},
    ],
    "codex": [
        t.codex_header(git={"branch": "main"}),
        t.codex("turn_context", model="model", turn_id="01900000-0000-7000-8000-000000000000"),
        t.codex_event("user_message", message=SECRET),
        t.codex_call("a", "exec_command", cmd=SECRET, workdir="/repo"),
        t.codex_output("a", f"Wall time: 1\nProcess running with session ID 7\nOutput:\n{SECRET}"),
        t.codex_call("b", "write_stdin", session_id=7, chars=SECRET),
        t.codex_output("b", "Wall time: 1\nProcess exited with code 1\nOutput:\n"),
        t.codex_script("c", f"await tools.exec_command({{cmd: '{SECRET}'}}); await tools.apply_patch(p)"),
        t.codex_ran(SECRET, 1, SECRET),
        t.codex_ran("other", 0),
        t.codex_output("c", "Script failed\nOutput:\n", "Script error:\n" + SECRET),
        t.codex_tokens(10, 10),
        {"type": "message", "role": "user", "content": [{"text": SECRET}]},
    ],
}
NOISE = [b"", b"\r", b"\xef\xbb\xbf", b" ", b"{", b"{}", b"12", b"[]", b"\xff\xfe", b'{"type":"novel"}']
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(["", "x", "\ud83d", "{", "/"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["type", "text"]), inner),
    max_leaves=3,
)


@pytest.mark.parametrize("format", RECORDS)
@settings(deadline=None)
@given(data=st.data(), whole=st.booleans())
def test_any_split_reads_as_one(format, data, whole):
    records = [json.dumps(record, ensure_ascii=False).encode() for record in RECORDS[format]]
    piece = st.tuples(st.sampled_from(records + NOISE), st.sampled_from([b"\n", b"\n", b"\r\n", b""]))
    pieces = [b"".join(pair) for pair in data.draw(st.lists(piece, max_size=25))]
    file = b"".join(pieces)
    record_ends = [at + 1 for at, byte in enumerate(file) if byte == ord("}")]
    cuts = data.draw(st.lists(st.integers(0, len(file)) | st.sampled_from([0, *record_ends])))
    events, state = [], State()
    for cut in [*sorted(cuts), len(file)]:
        reading = read(format, file[state.offset : cut], state, name="s", whole=whole)
        events += reading.events
        saved = msgspec.json.encode(reading.state)
        assert b"hunter2" not in saved
        state = msgspec.json.decode(saved, type=State)
    once = read(format, file, name="s", whole=whole)
    assert (events, state) == (once.events, once.state)


@pytest.mark.parametrize("format", RECORDS)
@settings(deadline=None)
@given(data=st.data())
def test_wrong_types_give_only_well_typed_events(format, data):
    file = t.jsonl(*(damaged(data, record, VALUES) for record in RECORDS[format]))
    reading = read(format, file, name="s", whole=True)
    assert reading.state.offset == len(file)
    for event in reading.events:
        assert msgspec.json.decode(msgspec.json.encode(event), type=type(event)) == event


def test_a_torn_line_waits_and_a_complete_one_does_not():
    first, second = t.jsonl(t.claude_user("one")), t.jsonl(t.claude_user("two"))
    assert read("claude-code", first + second[:-5]).state.offset == len(first)
    early = read("claude-code", first[:-1])
    assert [p.text for p in kept(early.events, Prompt)] == ["one"]
    late = read("claude-code", b"\n" + second, early.state)
    assert [(p.text, p.line) for p in kept(late.events, Prompt)] == [("two", 2)]


def test_bad_lines_and_unknown_types_are_counted_apart():
    file = b"\xef\xbb\xbf" + t.jsonl(t.claude_user("one")).replace(b"\n", b"\r\n") + b"\r\n{oops\n"
    file += t.jsonl(
        {"type": "novel", "message": 3}, {"type": "summary"}, t.claude_user(7), t.claude_user("two")
    )
    reading = read("claude-code", file)
    assert [(p.text, p.line) for p in kept(reading.events, Prompt)] == [("one", 1), ("two", 7)]
    assert (reading.state.lines, reading.state.bad, reading.state.unknown) == (7, 2, 1)


def test_broken_unicode_costs_only_the_character():
    file = t.jsonl(t.claude_user("a\ud83d \\ud83d 😀"), t.claude_result("k", "b?", error=True))
    reading = read("claude-code", file.replace(b"b?", b"b\xff"))
    assert kept(reading.events, Prompt)[0].text == "a\ufffd \\ud83d 😀"
    assert kept(reading.events, ToolResult)[0].output == "b\ufffd"


@pytest.mark.parametrize("depth", [500, 200_000])
def test_deep_nesting_reaches_no_consumer(depth):
    file = t.jsonl(t.claude_call("k", "mcp__a__b", {"x": "HOLE"}), t.claude_user("after"))
    events = read("claude-code", file.replace(b'"HOLE"', b"[" * depth + b"]" * depth)).events
    assert [p.text for p in kept(events, Prompt)] == ["after"]
    assert all(json.dumps(call.arguments).count("[") < 50 for call in kept(events, ToolCall))


def test_started_at_is_the_first_timestamp_in_file_order():
    head = t.jsonl({"type": "mode"}, t.claude_user("x"), t.claude_user("y", timestamp="2020-01-01T00:00:00Z"))
    assert started_at("claude-code", head + b'{"torn') == 1772359200
    assert started_at("codex", b"junk") is None


def test_started_at_needs_only_the_start_of_a_long_first_line():
    head = t.jsonl(t.codex_header(base_instructions="x" * 100_000))[:65536]
    assert started_at("codex", head) == 1772359200


def test_only_the_reader_in_use_is_loaded():
    code = "import sys, rem_reflect.transcripts as t; t.read('codex', b''); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert "_agents.codex" in loaded
    assert "_agents.claude_code" not in loaded
    assert "returns" not in loaded


@pytest.mark.parametrize("format", get_args(Format))
@given(
    pieces=st.lists(
        st.binary(max_size=20) | st.sampled_from([b"\n", b"{", b'{"type":"user"}', b"\\ud800", b"user:\n"])
    )
)
def test_any_bytes_are_read_without_an_error(format, pieces):
    content = b"".join(pieces) + b"\n"
    assert read(format, content, name="slug/id", final=True).state.offset == len(content)


@pytest.mark.parametrize("timestamp", ["2026/03/01 10:00 UTC", "1772359200", "yesterday"])
def test_a_time_that_is_not_iso_8601_costs_only_the_time(timestamp):
    reading = read("claude-code", t.jsonl(t.claude_user("one", timestamp=timestamp)))
    assert [(p.text, p.at) for p in kept(reading.events, Prompt)] == [("one", None)]
