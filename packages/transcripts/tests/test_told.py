"""The agent's closing words, questions and plans, and the owner's answers."""

import json

import msgspec
import pytest

from rem_reflect.transcripts import Prompt, Reply, State, Told, read, read_rows
from support import pi_cursor_lines as p
from support import transcript_lines as t
from support.session_rows import hermes_call

OPTIONS = [{"label": "SQLite", "description": "One file"}, {"label": "Postgres"}]
ASKED = {"questions": [{"id": "db", "question": "Which store?", "options": OPTIONS}]}
QUESTION = ("question", "Which store?\n- SQLite: One file\n- Postgres")


def dialogue(events):
    """The kind and text of what stands, in the order of lines."""
    standing = {(type(e), e.key): e for e in events if isinstance(e, Told | Prompt)}
    ordered = sorted(standing.values(), key=lambda e: e.line)
    return [(e.kind if isinstance(e, Told) else e.via, e.text) for e in ordered]


def in_file(format, *records):
    """The dialogue of a file, which must be the same when it is read a line at a time."""
    once = read(format, t.jsonl(*records), name="s").events
    pieces, state = [], State()
    for record in records:
        reading = read(format, t.jsonl(record), state, name="s")
        pieces += reading.events
        state = msgspec.json.decode(msgspec.json.encode(reading.state), type=State)
    assert pieces == once
    assert not any(isinstance(event, Reply) for event in once)
    return dialogue(once)


def claude_says(text, **fields):
    return t.claude_reply({"type": "text", "text": text}, **fields)


def codex_says(text):
    return t.codex("response_item", type="message", role="assistant", content=[{"text": text}])


def test_only_the_last_words_of_each_turn_stand():
    assert in_file(
        "claude-code",
        t.claude_user("Fix it"),
        claude_says("Looking."),
        t.claude_call("a", "Bash", {"command": "ls"}),
        claude_says("A subagent's report", isSidechain=True),
        claude_says("Fixed. Push it?"),
        t.claude_user("A job ended", isMeta=True),
        claude_says("That job was stale."),
        t.claude_user("OK"),
        claude_says("Pushed."),
    ) == [
        ("typed", "Fix it"),
        ("reply", "Fixed. Push it?"),
        ("reply", "That job was stale."),
        ("typed", "OK"),
        ("reply", "Pushed."),
    ]


def test_claude_codes_question_keeps_the_words_before_it():
    assert in_file(
        "claude-code",
        t.claude_user("Add a cache"),
        claude_says("There are two ways."),
        t.claude_call("q", "AskUserQuestion", ASKED),
        t.claude_result("q", "Answered", toolUseResult=ASKED | {"answers": {"Which store?": "SQLite"}}),
        claude_says("Done."),
    )[1:] == [("reply", "There are two ways."), QUESTION, ("choice", "SQLite"), ("reply", "Done.")]


def test_claude_codes_plan_is_the_agents_in_both_sessions():
    handover = "Implement the following plan:\n\n# Cache\n\n"
    handover += "If you need specific details from before exiting plan mode, read"
    assert in_file("claude-code", t.claude_call("p", "ExitPlanMode", {"plan": "# Cache"})) == [
        ("plan", "# Cache")
    ]
    assert in_file("claude-code", t.claude_user(handover), claude_says("Done.")) == [
        ("plan", "# Cache"),
        ("reply", "Done."),
    ]


def test_codexs_question_and_plan():
    answer = {"answers": {"db": {"answers": ["SQLite", "user_note: never a server"]}}}
    assert in_file(
        "codex",
        t.codex_header(),
        t.codex_event("user_message", message="Add a cache"),
        t.codex_call("q", "request_user_input", **ASKED),
        t.codex_output("q", json.dumps(answer)),
        codex_says("Here it is.\n<proposed_plan>\n# Cache\n</proposed_plan>"),
        t.codex_event("user_message", message="PLEASE IMPLEMENT THIS PLAN:\n# Cache"),
        codex_says("Done."),
    )[1:] == [
        QUESTION,
        ("choice", "SQLite"),
        ("denial", "never a server"),
        ("reply", "Here it is."),
        ("plan", "# Cache"),
        ("reply", "Done."),
    ]


@pytest.mark.parametrize(
    ("details", "answers"),
    [
        ({"selectedOptions": ["SQLite"]}, [("choice", "SQLite")]),
        ({"results": [{"customInput": "neither"}]}, [("denial", "neither")]),
        ({"selectedOptions": ["SQLite"], "timedOut": True}, []),
    ],
)
def test_omps_question(details, answers):
    assert in_file(
        "omp",
        p.pi_header("s"),
        p.pi_message("user", "Add a cache"),
        p.pi_message("assistant", [{"type": "toolCall", "id": "q", "name": "ask", "arguments": ASKED}]),
        p.pi_message("toolResult", "Answered", toolCallId="q", details=details),
        p.pi_message("assistant", [{"type": "text", "text": "Done."}]),
    )[1:] == [QUESTION, *answers, ("reply", "Done.")]


@pytest.mark.parametrize(("given", "via"), [("SQLite", "choice"), ("neither", "denial")])
def test_openclaws_question(given, via):
    output = json.dumps({"status": "answered", "answers": {"answers": {"db": [given]}}}, indent=2)
    assert in_file(
        "openclaw",
        p.pi_header("s"),
        p.pi_message("user", "Add a cache"),
        p.pi_message("assistant", [{"type": "toolCall", "id": "q", "name": "ask_user", "arguments": ASKED}]),
        p.pi_message("toolResult", f"Store: {given}\n\n{output}", toolCallId="q"),
        p.pi_message("assistant", [{"type": "text", "text": "Done."}]),
    )[1:] == [QUESTION, (via, given), ("reply", "Done.")]


@pytest.mark.parametrize(
    ("response", "source", "answers"),
    [
        ("SQLite", "cli", [("choice", "SQLite")]),
        ("neither", "cli", [("denial", "neither")]),
        ("[user did not respond within 10m]", "cli", []),
        ("neither", "telegram", []),
    ],
)
def test_hermess_question(response, source, answers):
    result = json.dumps({"choices_offered": ["SQLite"], "user_response": response})
    rows = hermes_call("clarify", {"question": "Which store?", "choices": ["SQLite"]}, result, "q")
    rows = [*rows, {"role": "assistant", "content": "Done."}]
    events = read_rows("hermes", {"id": "s", "source": source}, enumerate(rows, 1)).events
    assert dialogue(events) == [("question", "Which store?\n- SQLite"), *answers, ("reply", "Done.")]


def test_cursors_question_and_plan():
    def says(role, block):
        return {"role": role, "message": {"content": [block]}}

    asked = {"questions": [{"prompt": "Which store?", "options": OPTIONS}]}
    assert in_file(
        "cursor",
        says("user", {"type": "text", "text": "<user_query>Add a cache</user_query>"}),
        says("assistant", {"type": "tool_use", "name": "AskQuestion", "input": asked}),
        says("assistant", {"type": "tool_use", "name": "CreatePlan", "input": {"plan": "# Cache"}}),
        says("assistant", {"type": "text", "text": "Done."}),
    )[1:] == [QUESTION, ("plan", "# Cache"), ("reply", "Done.")]
