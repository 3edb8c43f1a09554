import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rem_reflect import oneshots
from rem_reflect.oneshots import CLIS, Call, Exit, Outage, Reply

CALL = Call("Be brief.", "Why?")
KEYS = [
    "is_error",
    "result",
    "usage",
    "type",
    "item",
    "error",
    "message",
    "ok",
    "final",
    "choices",
    "input_tokens",
    "api_error_status",
]
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.sampled_from(["turn.completed", "item.completed", "x"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(KEYS), inner, max_size=4),
    max_leaves=8,
)


def claude(message, status):
    return json.dumps({"subtype": "success", "is_error": True, "result": message, "api_error_status": status})


def codex(message):
    return json.dumps({"type": "turn.failed", "error": {"message": message}})


@pytest.mark.parametrize(
    ("agent", "said", "kind", "sent"),
    [
        ("claude-code", claude("Not logged in · Please run /login", None), "login", False),
        ("claude-code", claude("Slow down", 429), "limit", True),
        ("claude-code", claude("Prompt is too long", 400), "error", True),
        ("codex", codex("You\u2019ve hit your usage limit. Log in to upgrade."), "limit", True),
        ("codex", codex("unexpected status 401 Unauthorized"), "login", True),
        ("hermes", "It looks like Hermes isn't configured yet", "login", False),
        ("hermes", "API call failed after 3 retries: HTTP 429: wait", "limit", True),
        ("hermes", "API call failed after 3 retries: HTTP 500: request 14290", "error", True),
        ("openclaw", '{"ok": false, "error": {"message": "Authentication failed"}}', "login", True),
        ("cursor", "Your keychain is locked", "login", True),
        ("pi", "No API key found for anthropic", "login", True),
        ("omp", "", "error", True),
    ],
)
def test_a_failure_is_classified(agent, said, kind, sent):
    outage = oneshots.answer(agent, CALL, Exit(1, said)).failure()
    assert (outage.kind, outage.sent) == (kind, sent)
    assert outage.reason


def test_a_reply_about_a_limit_is_a_reply():
    said = "⟳ compacting context…\nThe deploy met HTTP 429.\n"
    assert oneshots.answer("hermes", CALL, Exit(0, said)).unwrap() == Reply("The deploy met HTTP 429.")


def test_cached_tokens_count_and_notices_do_not_hide_the_result():
    usage = {"input_tokens": 3, "cache_read_input_tokens": 40, "output_tokens": 5}
    said = "An update is ready\n" + json.dumps({"is_error": False, "result": "Yes", "usage": usage}, indent=2)
    assert oneshots.answer("claude-code", CALL, Exit(0, said)).unwrap() == Reply("Yes", 43, 5)


@given(st.sampled_from(list(CLIS)), st.integers(0, 1), VALUES.map(json.dumps) | st.text())
def test_any_output_is_a_reply_with_text_or_an_outage(agent, code, said):
    for result in (
        oneshots.answer(agent, CALL, Exit(code, said)),
        oneshots.chat_answer(200 + 300 * code, said),
    ):
        reply = result.value_or(None)
        assert (reply.text and not code) if reply else isinstance(result.failure(), Outage)
