import json

import pytest
from msgspec.structs import replace

from rem_reflect.consent import Situation, SnoSettings, permit, read_sno_settings

NO_SNO = SnoSettings("/p/settings.json")
BROKEN = read_sno_settings("/p/settings.json", b"{")
BOTH = ["codex", "claude-code"]


def with_lesson_calls_off(mode):
    return read_sno_settings("/p", json.dumps({"mode": mode, "modelCalls": {"R5": {mode: "off"}}}).encode())


@pytest.mark.parametrize("sno", [NO_SNO, *map(with_lesson_calls_off, ["local-first", "rem-enhanced"])])
@pytest.mark.parametrize("model_calls", [None, False, True])
def test_a_yes_permits_learning_at_the_confirmed_destination_whatever_the_mode(sno, model_calls):
    situation = Situation(sno, model_calls=model_calls, provider="pi")
    assert "confirmed" in permit(situation, "learn", BOTH).failure().reason
    assert permit(replace(situation, confirmed="codex"), "learn", BOTH).unwrap() == "codex"


@pytest.mark.parametrize("purpose", ["lesson", "judge", "capture", "upload", "weekly-learn"])
def test_a_yes_permits_nothing_else(purpose):
    assert permit(Situation(NO_SNO, confirmed="codex"), purpose, ["codex"]).failure()


@pytest.mark.parametrize("purpose", ["learn", "weekly-learn"])
def test_invalid_sno_settings_refuse(purpose):
    situation = Situation(BROKEN, confirmed="codex", weekly_agreement="codex")
    assert "cannot be used" in permit(situation, purpose, BOTH).failure().reason


@pytest.mark.parametrize(
    ("agreed", "provider", "hosts", "goes_to"),
    [
        ("codex", None, (), "codex"),
        ("codex", "codex", (), "codex"),
        ("openai at localhost:11434", "openai", ("localhost:11434",), "openai"),
        ("codex", "pi", (), None),
        ("codex", None, ("gateway.example",), None),
        ("openai at localhost:11434", "openai", ("models.example",), None),
        ("openai", "openai", ("models.example",), None),
    ],
)
def test_the_weekly_agreement_lapses_when_its_destination_changes(agreed, provider, hosts, goes_to):
    situation = Situation(NO_SNO, provider=provider, weekly_agreement=agreed, hosts=hosts)
    permitted = permit(situation, "weekly-learn", BOTH)
    assert permitted.value_or(None) == goes_to
    assert goes_to or "lapsed" in permitted.failure().reason


def test_weekly_learning_stops_where_unattended_calls_are_turned_off():
    for off in (Situation(NO_SNO, model_calls=False), Situation(with_lesson_calls_off("local-first"))):
        assert permit(replace(off, weekly_agreement="codex"), "weekly-learn", BOTH).failure()
