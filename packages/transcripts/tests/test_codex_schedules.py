import pytest

from rem_reflect.transcripts import Prompt, read
from support.transcript_lines import codex_event, codex_header, jsonl
from support.transcript_tally import kept


@pytest.mark.parametrize(
    "envelope",
    [
        "<heartbeat>\n<instructions>Never merge.</instructions>\n</heartbeat>",
        "Automation: Nightly triage\nAutomation ID: triage\n\nNever merge.",
    ],
)
def test_a_scheduled_run_is_not_the_owners_prompt(envelope):
    turns = [codex_event("user_message", message=text) for text in (envelope, "Automation: add one")]
    events = read("codex", jsonl(codex_header(), *turns)).events
    assert [prompt.text for prompt in kept(events, Prompt)] == ["Automation: add one"]
