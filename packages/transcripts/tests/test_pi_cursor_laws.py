"""Laws of the readers for pi, omp and Cursor."""

import json

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rem_reflect.transcripts import State, read
from support import pi_cursor_lines as t
from support.damage import damaged

SECRET = "hunter2 é"
RECORDS = {
    "omp": [
        t.TITLE,
        t.pi_header("s", parentSession="/x/t_p.jsonl"),
        t.pi_entry("session_init", task=SECRET),
        t.pi_message("user", SECRET),
        t.pi_entry("custom_message", customType="skill-prompt", details={"name": "x", "prompt": SECRET}),
        t.pi_call("bash", {"command": SECRET}),
        t.pi_call("read", {"path": "skill://x"}),
        t.pi_result(SECRET),
        t.pi_result(SECRET + "\nCommand exited with code 2", True),
    ],
    "cursor": [
        t.cursor_user(SECRET),
        t.cursor_user(SECRET, None),
        t.cursor_call("Shell", {"command": f"cd /repo && {SECRET}"}, SECRET),
        t.cursor_call("ApplyPatch", SECRET),
        {"type": "turn_ended", "status": "success"},
    ],
}
LINES = {name: [json.dumps(r, ensure_ascii=False) for r in records] for name, records in RECORDS.items()}
LINES["cursor-text"] = [
    *("user:", "assistant:") * 2,
    *("<user_query>", "</user_query>", "[Tool call] Shell", f"  command: {SECRET}", "[Tool result]", SECRET),
]
NOISE = [b"", b"\xef\xbb\xbf", b"{", b"{}", b"[]", b"\xff\xfe", b'{"type":"novel"}']
VALUES = st.sampled_from([None, True, -1, 2**70, 1.5, "", "\ud83d", [], [3], {}, {"type": []}])


@pytest.mark.parametrize("format", LINES)
@settings(deadline=None)
@given(data=st.data(), whole=st.booleans())
def test_any_split_reads_as_one(format, data, whole):
    line = st.sampled_from([text.encode() for text in LINES[format]] + NOISE)
    pieces = data.draw(st.lists(st.tuples(line, st.sampled_from([b"\n", b"\n", b"\r\n", b""])), max_size=25))
    file = b"".join(b"".join(pair) for pair in pieces)
    events, state = [], State()
    for cut in [*sorted(data.draw(st.lists(st.integers(0, len(file))))), None]:
        reading = read(format, file[state.offset : cut], state, name="repo/s", whole=whole, final=cut is None)
        events += reading.events
        saved = msgspec.json.encode(reading.state)
        assert b"hunter2" not in saved
        state = msgspec.json.decode(saved, type=State)
    once = read(format, file, name="repo/s", whole=whole, final=True)
    assert (events, state) == (once.events, once.state)


@pytest.mark.parametrize("format", RECORDS)
@settings(deadline=None)
@given(data=st.data())
def test_wrong_types_give_only_well_typed_events(format, data):
    file = "".join(json.dumps(damaged(data, record, VALUES)) + "\n" for record in RECORDS[format]).encode()
    reading = read(format, file, name="repo/s", whole=True)
    assert reading.state.offset == len(file)
    for event in reading.events:
        assert msgspec.json.decode(msgspec.json.encode(event), type=type(event)) == event
