import pytest
from msgspec.structs import replace

from rem_reflect.lessons import Call, Evidence, Said, Session, SessionRecords, find_evidence, possible_quotes
from rem_reflect.transcripts import Prompt, Reply, ToolCall, ToolResult

TOKEN = "ghp_" + "a1B2c3D4e5F6" * 3
WORDS = "always use pnpm"


def prompt(text, line=1):
    return Prompt("s", f"p{line}", line, 1.0, text)


def ran(command, output):
    return [ToolCall("s", "c", 2, 1.0, "Bash", "shell", command), ToolResult("s", "c", 3, 1.0, "ok", output)]


def stored(command="ls", output=""):
    call = Call(2, 1.0, "Bash", "shell", command, "ok", 3, output)
    return Session("codex", "s", "f", "/", (Said(1, 1.0, ""),), (call,))


def test_records_end_with_the_reply_to_the_last_stored_event():
    events = [prompt("go"), *ran("ls", "a.py"), Reply("s", "r", 4, 1.0, "done"), prompt("not stored yet", 5)]
    records = SessionRecords(events, stored())
    assert [each.text for each in records] == ["go", '{"command":"ls"}', "a.py", "done"]
    assert records.through_line == 4


def test_what_is_not_the_session_s_own_or_was_already_shown_is_left_out():
    events = [replace(prompt("copied"), session="other"), prompt("go"), prompt("go"), prompt("retracted", 2)]
    assert [each.text for each in SessionRecords(events, stored())] == ["go"]
    assert list(SessionRecords(events, stored(), after_line=1)) == []


def test_text_is_redacted_and_storable_and_holds_nothing_of_ours():
    [record] = SessionRecords([prompt(f"<rem-reflect>old</rem-reflect>a\0\ud800 {TOKEN}")], stored())
    assert record.text.startswith("a\ufffd ")
    assert TOKEN not in record.text


@pytest.mark.parametrize(
    ("command", "is_shown"),
    [("rem-reflect lessons", False), ("uvx rem-reflect queue", False), ("cd rem-reflect && ls", True)],
)
def test_the_output_of_rem_reflect_is_not_shown(command, is_shown):
    _, result = SessionRecords(ran(command, WORDS), stored(command))
    assert (result.text == WORDS) == is_shown


def test_a_failure_that_a_pipe_hid_is_shown_as_a_failure():
    _, result = SessionRecords(ran("x | head", "x: not found"), stored("x | head", "x: not found"))
    assert result.went_wrong


def test_an_unattended_session_s_prompt_is_not_the_owner_s():
    [record] = SessionRecords([prompt("go")], replace(stored(), automated=True))
    assert record.speaker == "agent"


def found(events, words=WORDS):
    return find_evidence(events, [words], agent="codex", file="f", now=9.0)


def test_the_owner_s_words_and_a_tool_s_output_are_evidence():
    assert found([prompt(f"Please {WORDS}.")]) == Evidence("codex", "s", "f", 1, "owner", WORDS, 1.0)
    assert found(ran("cat notes", WORDS)) == Evidence("codex", "s", "f", 3, "tool", WORDS, 1.0)


@pytest.mark.parametrize(
    "events",
    [
        [Reply("s", "r", 1, 1.0, WORDS)],
        ran(f"echo {WORDS}", WORDS),
        ran("rem-reflect lessons", WORDS),
        [prompt(f"<rem-reflect>{WORDS}</rem-reflect>")],
        ran("npm i", f"[rem-reflect] {WORDS}"),
    ],
)
def test_what_the_agent_or_rem_reflect_wrote_is_not_evidence(events):
    assert found(events) is None


def test_part_of_a_secret_is_not_evidence():
    assert found([prompt(TOKEN)], TOKEN[6:20]) is None


def test_quoted_parts_are_tried_too_unless_they_are_short():
    cited = f'said "{WORDS}" and `no`'
    assert possible_quotes(f" {cited} ") == [cited, WORDS]
    assert possible_quotes("no") == []
