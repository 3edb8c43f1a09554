import json
from itertools import product
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rem_reflect.consent import (
    Purpose,
    Situation,
    Spending,
    depends_on_level,
    overspend,
    permit,
    read_sno_settings,
)

PURPOSES, LEVELS = get_args(Purpose), (None, "off", "metadata-only", "full")
MODES = ("local-first", "agent-native", "rem-enhanced")
ON = {"R2": "host", "R3": "sno-gpu", "R4": "sno-gpu", "R5": "host"}
OPT_INS = frozenset({"judge", "prose", "capture"})


def sno(mode, **rows):
    table = {row: dict.fromkeys(MODES, cell) for row, cell in (ON | rows).items() if cell != "missing"}
    return read_sno_settings("/p/settings.json", json.dumps({"mode": mode, "modelCalls": table}).encode())


def allowed(situation):
    return {purpose for purpose in PURPOSES if permit(situation, purpose, ["codex"]).value_or(None)}


AT_FULL = {"label", "upload", "verdict", "lookup", "observe", "fallback"}
BY_LEVEL = {None: set(), "off": set(), "metadata-only": {"observe"}, "full": AT_FULL}
GOVERNS = {"R2": {"label"}, "R3": {"label", "upload"}, "R4": {"lookup"}, "R5": {"lesson"}}


@pytest.mark.parametrize(("mode", "level"), list(product(MODES, LEVELS)))
def test_every_mode_level_and_row(mode, level):
    expected = {"lesson"} if mode == "local-first" else BY_LEVEL[level]
    for row, cell in product(ON, ["off", "host", "sno-gpu", "missing", "HOST", 7]):
        stays = cell == ON[row] or (cell == "missing" and row in ("R3", "R5"))
        assert allowed(Situation(sno(mode, **{row: cell}), level)) == expected - (
            set() if stays else GOVERNS[row]
        )


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"{",
        b"[]",
        b"\xff\xfe\x00",
        b"{}",
        b'{"mode": "Local"}',
        b'{"mode": []}',
        b"[" * 100_000,
        b'{"mode": "rem-enhanced", "modelCalls": 1}',
    ],
    ids=range(9),
)
def test_broken_settings_send_nothing_and_are_named_whatever_else_is_set(content):
    situation = Situation(
        read_sno_settings("/p/settings.json", content), "full", True, True, "openai", OPT_INS
    )
    for purpose in PURPOSES:
        assert "/p/settings.json" in permit(situation, purpose, ["codex"]).failure().reason
        assert not depends_on_level(situation, purpose)


def test_without_sno_only_a_yes_of_our_own_allows_anything():
    absent = read_sno_settings("/p/settings.json", None)
    assert allowed(Situation(absent, "full", opted_in=OPT_INS)) == set()
    assert "/p/settings.json" in permit(Situation(absent), "lesson", ["pi"]).failure().reason
    assert allowed(Situation(absent, "full", model_calls=True)) == {"lesson"}
    assert allowed(Situation(absent, local_first=True, opted_in=frozenset({"judge"}))) == {"lesson", "judge"}


@pytest.mark.parametrize("mode", MODES)
def test_a_no_stops_host_calls_in_every_mode(mode):
    situation = Situation(sno(mode), "full", True, False, "openai", OPT_INS)
    assert allowed(situation) == (set() if mode == "local-first" else AT_FULL - {"label", "fallback"})


def test_text_goes_to_its_own_agent_unless_a_provider_is_named():
    settings = sno("local-first")
    assert permit(Situation(settings), "lesson", ["pi"]).unwrap() == "pi"
    assert (
        "provider" in permit(Situation(settings, opted_in=OPT_INS), "judge", ["pi", "codex"]).failure().reason
    )
    assert (
        permit(Situation(settings, provider="openai", opted_in=OPT_INS), "judge", ["pi", "codex"]).unwrap()
        == "openai"
    )


def test_settings_with_a_byte_order_mark_are_read():
    for encoding in ("utf-8-sig", "utf-16"):
        assert read_sno_settings("p", '{"mode": "local-first"}'.encode(encoding)).mode == "local-first"


@given(
    st.sampled_from(MODES),
    st.dictionaries(st.sampled_from(list(ON)), st.sampled_from(["off", "host", "sno-gpu", "missing"])),
    st.sampled_from(LEVELS[:-1]),
    st.sampled_from([None, True, False]),
)
def test_no_setting_below_full_consent_permits_an_upload(mode, rows, level, model_calls):
    situation = Situation(sno(mode, **rows), level, True, model_calls, "openai", OPT_INS)
    assert not allowed(situation) & {"upload", "lookup", "verdict", "label"}


def test_the_budget_holds_for_calls_and_for_tokens():
    limit = Spending(6, 1000)
    assert overspend(Spending(5, 0), limit, 1000) is None
    assert "calls" in overspend(Spending(6, 0), limit, 1)
    assert "tokens" in overspend(Spending(1, 999), limit, 2)
