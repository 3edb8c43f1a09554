import json

import pytest

from rem_reflect.transcripts import Prompt, SkillLoad, Told, ToolCall, ToolResult, Usage, read_rows

RUN = {"permission": json.dumps([{"permission": "question", "pattern": "*", "action": "deny"}])}
REJECTED = "The user rejected permission to use this specific tool call"


def said(role, *parts, **fields):
    return {"role": role, **fields}, parts


def text(words, **fields):
    return {"type": "text", "text": words, **fields}


def call(tool, given, **state):
    status = "error" if "error" in state else "completed"
    return {"type": "tool", "tool": tool, "callID": "c", "state": {"status": status, "input": given, **state}}


def read(kind, *messages, **session):
    rows = [
        (
            n,
            {
                "id": f"m{n}",
                "data": json.dumps(data | {"time": {"created": 1.8e12 + n}}),
                "parts": [*map(json.dumps, parts)],
            },
        )
        for n, (data, parts) in enumerate(messages, 1)
    ]
    reading = read_rows("opencode", {"id": "s", **session}, rows)
    assert (reading.state.bad, reading.state.unknown) == (0, 0)
    return [event for event in reading.events if type(event) is kind]


@pytest.mark.parametrize(
    ("state", "session", "ending"),
    [
        ({"output": "fine", "metadata": {"exit": 0}}, {}, ("ok", None)),
        ({"output": "no rule", "metadata": {"exit": 2}}, {}, ("failed", None)),
        (
            {"output": "<shell_metadata>\nUser aborted the command", "metadata": {"exit": None}},
            {},
            ("interrupted", None),
        ),
        (
            {"output": "<shell_metadata>\nshell tool terminated", "metadata": {"exit": None}},
            {},
            ("failed", None),
        ),
        ({"error": f"{REJECTED}."}, {}, ("denied", "owner")),
        ({"error": f"{REJECTED}."}, RUN, ("denied", "no-approver")),
        ({"error": "The user has specified a rule which prevents you from"}, {}, ("denied", "rule")),
        ({"error": "[rem-reflect] Not that."}, {}, ("blocked", None)),
        ({"error": "Tool execution aborted"}, {}, ("interrupted", None)),
    ],
)
def test_how_a_command_ended(state, session, ending):
    [result] = read(ToolResult, said("assistant", call("bash", {"command": "make"}, **state)), **session)
    assert (result.outcome, result.denier) == ending


def test_only_the_owners_words_are_prompts():
    asked = {"questions": [{"question": "Which?", "options": [{"label": "Red"}]}]}
    messages = [
        said("user", text("Paint it"), text("a file's text", synthetic=True), summary={"diffs": []}),
        said("assistant", text("A summary"), summary=True),
        said("user", text("Paint it")),
        said("assistant", call("question", asked, metadata={"answers": [["Red", "but dark"]]})),
        said("assistant", call("bash", {}, error=f"{REJECTED} with the following feedback: use a brush")),
        said("assistant", text("Painted.")),
        said("user", text("Tidy up.\n\nBase directory for this skill: /skills/tidy")),
    ]
    assert [(each.text, each.via) for each in read(Prompt, *messages)] == [
        ("Paint it", "typed"),
        ("Red", "choice"),
        ("but dark", "denial"),
        ("use a brush", "denial"),
        ("/tidy", "command"),
    ]
    assert [each.text for each in read(Told, *messages)] == ["Which?\n- Red", "Painted."]
    assert [each.name for each in read(SkillLoad, *messages)] == ["tidy"]
    assert [each.text for each in read(Prompt, *messages, parent_id="p")] == ["use a brush"]


def test_a_scripts_prompt_loses_the_quotes_that_run_added():
    assert read(Prompt, said("user", text(r'"Is it \"ok\"?"')), **RUN)[0].text == 'Is it "ok"?'


def test_the_owners_own_command_is_no_call():
    mine = said("user", text("The following tool was executed by the user", synthetic=True))
    assert read(ToolCall, mine, said("assistant", call("bash", {"command": "ls"}))) == []


@pytest.mark.parametrize("output", [5, 8])
def test_reasoning_is_counted_once_whether_or_not_the_output_holds_it(output):
    tokens = {"total": 78, "input": 50, "output": output, "reasoning": 3, "cache": {"read": 20, "write": 0}}
    [usage] = read(Usage, said("assistant", {"type": "step-finish", "tokens": tokens}, tokens=tokens))
    assert (usage.input, usage.cache_read, usage.output, usage.thinking) == (50, 20, 8, 3)
