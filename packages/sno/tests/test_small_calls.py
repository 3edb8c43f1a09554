import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rem_reflect.sno import check_acknowledgment, check_lookup, lists_our_heartbeat, lookup_request
from support import sno_schema

ECHO = {"schema_version": 1, "judgment_id": "j", "verdict": "accept", "acknowledged": True}


@pytest.mark.parametrize(
    ("changes", "all_projects", "acknowledged"),
    [
        ({}, False, True),
        ({"applies_to": "general"}, True, True),
        ({}, True, False),
        ({"judgment_id": "other"}, False, False),
        ({"verdict": "reject"}, False, False),
        ({"acknowledged": False}, False, False),
        ({"acknowledged": "yes"}, False, False),
    ],
)
def test_only_an_echo_acknowledges_a_verdict(changes, all_projects, acknowledged):
    checked = check_acknowledgment(json.dumps(ECHO | changes).encode(), "j", "accept", all_projects)
    assert (checked.value_or("no") is None) == acknowledged


@pytest.mark.parametrize(
    "stdout", [b"", b"Usage: sno rem", b"\xff", b'{"lesson_ids": "L-1"}', b"[" * 100_000], ids=range(5)
)
def test_guidance_with_exit_zero_is_no_answer(stdout):
    assert check_lookup(stdout).value_or(None) is None
    assert check_acknowledgment(stdout, "j", "accept", False).value_or("no") == "no"


@given(st.text(st.characters()))
def test_any_prompt_makes_a_valid_lookup(text):
    request = json.loads(lookup_request("p", f"a\x00\ud800{text}", [("L-1", text, text)]))
    sno_schema.check_lookup(request)
    assert request["message"].startswith("a\ufffd")


def test_only_a_job_with_our_label_counts():
    assert lists_our_heartbeat("WHO OWNER LABEL PID LOG\nyou  me  rem-reflect  412  /x.log")
    assert not lists_our_heartbeat("you  me  old-rem-reflect  412  /rem-reflect 7.log")
