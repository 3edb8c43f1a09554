"""The way from a first run to accepted lessons."""

import json
import re
import time

import pytest

from support.model_stand_ins import stand_in
from support.stories import claude_session, codex_session

WORDS = "Prices are whole cents in the ledger."


@pytest.fixture
def shop(machine):
    root = machine.repository("shop", "git@example.com:acme/shop.git")
    codex_session(machine.home, root, [WORDS, "Add a coupon."])
    claude_session(machine.home, root, ["Fix the basket."])
    return root


def said(machine, *arguments, cwd=None):
    return " ".join(machine.run(*arguments, cwd=cwd).stdout.split())


def test_a_run_offers_learn_with_the_size_and_the_destination_and_starts_no_agent(machine, shop):
    assert "Then: rem-reflect learn" in said(machine)
    programs = [stand_in(machine, agent, []) for agent in ("claude-code", "codex")]
    offer = "rem-reflect learn It would send roughly 2,000 tokens to codex, and asks first."
    assert said(machine, "run", cwd=shop).endswith(offer)
    assert [each.calls + each.commands for each in programs] == [[], []]
    assert offer in said(machine, cwd=shop)
    machine.configure('provider = "claude-code"')
    assert "learn --project example.com/acme/shop It would send roughly 2,000 tokens to claude-code" in said(
        machine, "run"
    )


def test_with_no_agent_it_offers_the_text_and_the_timer_offers_nothing(machine, shop):
    machine.env["PATH"] = str(machine.programs)
    assert "rem-reflect learn --print" in said(machine, "run", cwd=shop)
    assert "rem-reflect learn" not in said(machine, "run", "--trigger", "timer", cwd=shop)


def test_after_learning_it_is_offered_again_only_once_enough_is_new(machine, shop):
    [dossier] = machine.json("learn", "--print", cwd=shop)
    evidence = [{"tag": re.search(rf"\[(P\d+)\].*{WORDS}", dossier["text"])[1], "quote": WORDS}]
    lesson = {"trigger": "storing prices", "advice": "Keep prices in whole cents.", "evidence": evidence}
    (answer := machine.folder / "answer.json").write_text(
        json.dumps({"dossier": dossier["id"], "lessons": [lesson]})
    )
    machine.run("learn", "--answer", str(answer), cwd=shop)
    claude_session(machine.home, shop, ["One more thing."], at=time.time() + 1)
    assert "rem-reflect learn" not in said(machine, "run", cwd=shop)
    claude_session(machine.home, shop, [f"Task {n}." for n in range(20)], at=time.time() + 1)
    assert "rem-reflect learn" in said(machine, "run", cwd=shop)


def test_the_demo_learns_from_a_shipped_answer_that_passes_the_checks(machine):
    drafted, _, learned = said(machine, "demo").partition("No model was called here")
    assert ("gettext" in drafted, "gettext" in learned) == (False, True)
    assert ("3 new lessons" in learned, "Dropped" in learned) == (True, False)


def test_a_project_with_no_remote_is_offered_by_its_folders_name(machine):
    claude_session(machine.home, machine.repository("ledger"), [WORDS])
    assert "learn --project ledger " in said(machine, "run")
    assert WORDS in said(machine, "learn", "--project", "ledger", "--print")
