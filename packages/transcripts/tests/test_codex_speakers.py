import pytest

from rem_reflect.transcripts import Prompt, ToolResult, read
from support.transcript_lines import codex_call, codex_event, codex_header, jsonl
from support.transcript_tally import kept


def prompts(*messages, **header):
    first = codex_header()
    first["payload"].update(header)
    records = [codex_event("user_message", message=message) for message in messages]
    return [prompt.text for prompt in kept(read("codex", jsonl(first, *records)).events, Prompt)]


@pytest.mark.parametrize(
    "message",
    [
        "# Files mentioned by the user:\n\n## a.png: /a.png\n\n## My request:\nUse tabs.\n",
        "# Selection:\n## My request:\nquoted\n\n## My request for Codex:\nUse tabs.",
        '<in-app-browser-context source="ui">\nurl: x\n</in-app-browser-context>\nUse tabs.',
        "# Diff comments:\n\n## User Comment 1\nFile: a.py\nComment:\nUse tabs.\n\n## My request:\n",
    ],
)
def test_the_owners_words_are_found_beside_an_apps_context(message):
    assert prompts(message, source="vscode", thread_source="subagent") == ["Use tabs."]


@pytest.mark.parametrize(
    "message",
    [
        "<heartbeat>\n<instructions>Never push.</instructions>\n</heartbeat>",
        "<codex_delegation>\n<input>\n## My request:\nNever push.</input>\n</codex_delegation>",
        "Automation: Triage\nAutomation ID: triage\n\nNever push.",
        "PLEASE IMPLEMENT THIS PLAN:\nNever push.",
        "# Open tabs:\n\n## My request:\nPLEASE IMPLEMENT THIS PLAN:\nNever push.",
        "## Code review guidelines:\nBe brief.\n## My request for Codex:\nReview the changes.",
        "Implement the plan.",
    ],
)
def test_timers_other_threads_and_buttons_are_not_the_owner(message):
    assert prompts(message) == []


def test_the_owner_can_reply_in_an_automations_thread():
    assert prompts("List old branches.", "Keep mine.", thread_source="automation") == ["Keep mine."]


def test_the_approval_reviewer_is_not_the_owner():
    assert prompts("Judge this action.", thread_source="guardian_review") == []


@pytest.mark.parametrize(("stderr", "denier"), [("approval request failed", "no-approver"), ("", "owner")])
def test_a_declined_change_is_the_owners_refusal_only_if_someone_could_be_asked(stderr, denier):
    item = {"type": "FileChange", "id": "k", "status": "declined", "stderr": stderr}
    data = jsonl(codex_header(), codex_call("k", "apply_patch"), codex_event("item_completed", item=item))
    [result] = kept(read("codex", data).events, ToolResult)
    assert (result.outcome, result.denier) == ("denied", denier)
