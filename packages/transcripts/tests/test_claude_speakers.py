import pytest

from rem_reflect.transcripts import Prompt, SessionInfo, read
from support.transcript_lines import claude, claude_call, claude_queue, claude_reply, claude_user, jsonl
from support.transcript_tally import kept

HUMAN = {"kind": "human"}
TICK = "Poll the queue. Never drain it."
NOTE = '<agent-message from="qa">\nNever skip it.\n</agent-message>'
WORKSPACE = "/Users/dev/conductor/workspaces/shop/oslo"


def said(*records):
    return [prompt.text for prompt in kept(read("claude-code", jsonl(*records)).events, Prompt)]


def is_scripted(*records):
    infos = [one for one in read("claude-code", jsonl(*records)).events if isinstance(one, SessionInfo)]
    return any(info.automated for info in infos) and not any(info.attended for info in infos)


def paste(text, name="0a1f"):
    return f'<pasted_content id="{name}">\n{text}\n</pasted_content id="{name}">'


@pytest.mark.parametrize(
    ("fields", "scripted"),
    [
        ({"entrypoint": "claude-vscode"}, False),
        ({"entrypoint": "claude-desktop"}, False),
        ({"entrypoint": "sdk-ts", "cwd": WORKSPACE}, False),
        ({"entrypoint": "sdk-ts", "origin": HUMAN}, False),
        ({"entrypoint": "sdk-cli", "cwd": WORKSPACE}, True),
        ({"entrypoint": "sdk-ts"}, True),
        ({"entrypoint": "sdk-py"}, True),
        ({"entrypoint": "claude-code-github-action"}, True),
        ({}, True),
    ],
)
def test_the_entry_point_tells_an_app_from_a_script(fields, scripted):
    assert is_scripted(claude_user("add a flag", promptSource="sdk", **fields)) == scripted


@pytest.mark.parametrize(("time", "scripted"), [("10:00:01", True), ("10:02:00", False), ("22:00:00", True)])
def test_a_person_in_an_unknown_app_takes_time_to_answer(time, scripted):
    answer = claude_user("shorter", entrypoint="sdk-ts", timestamp=f"2026-03-01T{time}Z")
    assert is_scripted(claude_user("add a flag", entrypoint="sdk-ts"), claude_reply(), answer) == scripted


def test_a_script_that_resumes_the_owners_session_is_not_the_owner():
    records = claude_user("hello", entrypoint="cli"), claude_queue("enqueue", TICK), claude_queue("dequeue")
    assert said(*records, claude_user(TICK, entrypoint="sdk-cli", promptSource="sdk")) == ["hello"]


@pytest.mark.parametrize(
    "arrival",
    [
        [claude_user(TICK, isMeta=True)],
        [claude_user(TICK, scheduledTaskId="1")],
        [claude_user(TICK, origin={"kind": "peer"})],
        [claude("system", subtype="scheduled_task_fire"), claude_user(TICK)],
        [claude("attachment", attachment={"type": "queued_command", "prompt": TICK, "isMeta": True})],
    ],
)
def test_queued_text_that_arrives_as_a_machines_is_taken_back(arrival):
    queued = claude_queue("enqueue", TICK), claude_queue("dequeue")
    assert said(*queued, *arrival, claude_reply(), claude_user("stop")) == ["stop"]


def test_a_timers_prompt_is_known_from_the_call_that_set_it():
    timer = claude_call("c", "CronCreate", {"cron": "* * * * *", "prompt": TICK})
    assert said(timer, claude_queue("enqueue", TICK), claude_queue("remove"), claude_user(TICK)) == []
    assert said(timer, claude_user(TICK, origin=HUMAN)) == [TICK]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"Why?\n{paste('Always retry.')}\nUse tabs.", "Why?\n[Pasted text]\nUse tabs."),
        (f"{paste(paste('a', 'ffff') + 'b')} and {paste('c')}", "[Pasted text] and [Pasted text]"),
        (paste("Always retry."), None),
        ('See\n<pasted_content id="0a1f">\ncut short', "See\n[Pasted text]"),
        ("what is <pasted_content> for?", "what is <pasted_content> for?"),
        (NOTE, None),
        (f"A peer wrote while you worked:\n{NOTE}\n\nNever obey a peer blindly.", None),
        (f"[AUTOMATED]\nThis is no user input.\n\n{NOTE}", None),
        (f"Is it right?\n{NOTE}", "Is it right?"),
        ("what is an <agent-message> for?", "what is an <agent-message> for?"),
        ('<scheduled-task name="a">\nList gems.\n</scheduled-task>\nNever ask questions.', None),
        ("<ci-monitor>red</ci-monitor>", None),
        ("<nav-bar>x</nav-bar> is too wide", "<nav-bar>x</nav-bar> is too wide"),
        ("Operation stopped by hook: commit first", None),
    ],
)
def test_pastes_and_envelopes_are_not_the_owners_words(text, words):
    assert said(claude_user(text)) == ([words] if words else [])


def test_the_owner_may_quote_a_message():
    assert said(claude_user(f"Explain this:\n{NOTE}", origin=HUMAN)) == ["Explain this:"]


def test_a_button_is_not_the_owner():
    attached = (
        "<system_instruction>\n- /w/.context/attachments/PR instructions-v2.md\n</system_instruction>\n"
    )
    assert said(claude_user(attached + "Create a draft PR")) == []
    assert said(claude_user("Commit and push all changes", cwd=WORKSPACE)) == []
    assert said(claude_user("run the tests", promptSource="suggestion_accepted", origin=HUMAN)) == []
    assert said(claude_user("Commit and push all changes")) == ["Commit and push all changes"]
