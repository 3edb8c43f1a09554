import json

import msgspec
from hypothesis import given
from hypothesis import strategies as st

from rem_reflect.transcripts import State, read_rows
from support.session_rows import compacted, hermes_rows, openclaw_events

STEPS = st.lists(
    st.sampled_from(["private words", "go on", ("private-tool", 1, "private error"), ("ls", 0, "")])
)
VALUES = st.none() | st.integers() | st.floats() | st.text() | st.binary()
COLUMNS = ("role", "content", "tool_calls", "tool_call_id", "timestamp", "active", "event_json")
NOISE = st.lists(
    st.dictionaries(st.sampled_from(COLUMNS), VALUES | st.sampled_from(["user", "assistant", "tool"])),
    max_size=4,
)


@given(st.sampled_from(["hermes", "openclaw"]), STEPS, NOISE, st.booleans(), st.data())
def test_any_split_gives_the_same_events_and_the_state_holds_no_text(format, steps, noise, whole, data):
    if format == "hermes":
        rows = hermes_rows(steps)
        rows += compacted(rows[:3]) + noise + hermes_rows(steps)
    else:
        rows = [{"event_json": json.dumps(event)} for event in openclaw_events("/private", steps)] + noise
    numbered, session = list(enumerate(rows)), {"id": "s", "session_id": "s", "input_tokens": 5}
    cuts = sorted(data.draw(st.lists(st.integers(0, len(rows)), max_size=6)))
    events, state = [], State()
    for start, end in zip([0, *cuts], [*cuts, len(rows)], strict=True):
        reading = read_rows(format, session, numbered[start:end], state, whole=whole)
        events += reading.events
        state = msgspec.json.decode(msgspec.json.encode(reading.state), type=State)
        assert "private" not in state.memory
    once = read_rows(format, session, numbered, whole=whole)
    assert (events, state) == (once.events, once.state)
    assert read_rows(format, session, numbered, state).events == []


def test_bad_and_unknown_rows_are_counted():
    rows = [{"event_json": "{"}, {}, {"event_json": '{"type": "novel"}'}]
    state = read_rows("openclaw", {}, enumerate(rows, 5)).state
    assert (state.offset, state.lines, state.bad, state.unknown) == (8, 3, 2, 1)
