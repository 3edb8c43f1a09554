import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import asdict

from rem_reflect import consent
from rem_reflect.consent import Situation, SnoSettings, UploadConsent, UploadWindow

DAY = 86_400
NOW = 100 * DAY


def situation(mode, *, fault=None, calls=None, **others):
    return Situation(SnoSettings("settings.json", mode, fault, calls or {}), **others)


def steps(mode, *, permitted=True, done_today=False, dry_run=False):
    given = situation(mode, opted_in=frozenset({"capture"}))
    plan = consent.plan_night(given, permitted=permitted, done_today=done_today, dry_run=dry_run)
    return {name for name, planned in asdict(plan).items() if planned}


@pytest.mark.parametrize(
    ("mode", "purpose"),
    [(None, "lesson"), ("local-first", "lesson"), ("agent-native", "upload"), ("rem-enhanced", "upload")],
)
def test_only_the_cloud_modes_upload(mode, purpose):
    assert consent.night_purpose(situation(mode)) == purpose


def test_a_night_follows_the_mode():
    always = {"capture_memories", "may_use_up_the_day"}
    assert steps(None) == set()
    assert steps("local-first") == always | {"check_for_withdrawal", "write_lessons"}
    assert steps("local-first", permitted=False) == always | {"check_for_withdrawal"}
    assert steps("rem-enhanced") == always | {"send_verdicts", "upload"}
    assert steps("rem-enhanced", permitted=False) == always | {"send_verdicts", "check_for_withdrawal"}


def test_memories_are_captured_only_after_opting_in():
    plan = consent.plan_night(situation("local-first"), permitted=True, done_today=False, dry_run=False)
    assert not plan.capture_memories


def test_a_second_run_sends_verdicts_and_notices_a_withdrawal_but_sends_no_session():
    assert steps("agent-native", done_today=True) == {"send_verdicts", "already_done"}
    assert steps("local-first", done_today=True) == {"check_for_withdrawal", "already_done"}


def test_a_dry_run_previews_a_finished_day_and_records_nothing():
    assert steps("agent-native", done_today=True, dry_run=True) == {"upload", "capture_memories"}
    assert steps("agent-native", permitted=False, dry_run=True) == {"capture_memories"}


def test_only_sending_sessions_uses_up_the_day():
    assert consent.uses_up_the_day({"verdict", "label"})
    assert not consent.uses_up_the_day({"verdict", "observe", "lookup", "judge"})


@pytest.mark.parametrize(
    ("given", "withdrawn"),
    [
        (situation("rem-enhanced", level="full"), False),
        (situation("rem-enhanced", level=None), False),
        (situation(None), False),
        (situation(None, local_first=True), False),
        (situation(None, fault="it is not JSON"), False),
        (situation("rem-enhanced", level="metadata-only"), True),
        (situation("agent-native", level="off"), True),
        (situation("rem-enhanced", level="full", calls={"R3": "off"}), True),
        (situation("local-first"), True),
    ],
)
def test_a_choice_withdraws_consent_and_a_fault_does_not(given, withdrawn):
    assert consent.is_withdrawn(given) == withdrawn


def test_uploads_look_back_a_week_at_first_and_never_more_than_a_month():
    assert consent.upload_window(UploadConsent(), NOW) == UploadWindow(NOW - 7 * DAY, 0)
    first = consent.after_allowed(UploadConsent(), NOW)
    assert consent.upload_window(first, NOW + DAY).since == NOW - 7 * DAY
    assert consent.upload_window(first, NOW + 60 * DAY).since == NOW + 30 * DAY


@given(st.integers(0, 90 * DAY))
def test_nothing_from_before_consent_returned_is_ever_uploaded(later):
    withdrawn = UploadConsent(withdrawn=True, resumed_at=DAY, since=DAY)
    assert consent.upload_window(withdrawn, NOW) == UploadWindow(NOW, NOW)
    window = consent.upload_window(consent.after_allowed(withdrawn, NOW), NOW + later)
    assert window.since >= window.floor == NOW


@pytest.mark.parametrize(
    ("created_at", "quotes", "allowed"),
    [
        (10, [("codex", 11)], True),
        (9, [], False),
        (12, [("codex", 11), ("codex", 10)], False),
        (12, [("codex", 11), ("pi", 11)], False),
    ],
)
def test_a_draft_is_uploaded_only_if_its_sessions_could_be(created_at, quotes, allowed):
    assert consent.may_upload_draft(created_at, quotes, floor=10, agents=["codex"]) == allowed


def test_tokens_are_estimated_from_bytes_with_room_for_the_answer():
    assert [consent.estimate_tokens(text) for text in ("", "a" * 300, "项" * 300)] == [2000, 2100, 2300]
