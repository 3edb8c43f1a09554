"""What people who come from semimem or reflect:slots are used to."""

import json
import shlex
from functools import partial

import pytest

from support.accepted import add_lessons, filler
from support.stories import claude_session

NOTES = '[targets.notes]\nbuiltin = "markdown"\npath = "NOTES.md"\n'
OFFER = ("propose", "--title", "Deploys", "--text", "Ship with ./ship.")


@pytest.fixture
def shop(machine):
    root = machine.repository("shop", "git@example.com:acme/shop.git")
    (root / ".semimem.toml").write_text(NOTES)
    return root


@pytest.fixture
def run(machine, shop):
    return partial(machine.run, cwd=shop)


@pytest.fixture
def ask(machine, shop):
    return partial(machine.json, cwd=shop)


def test_a_stale_offer_can_be_made_again_and_show_tells_its_history(shop, run, ask):
    offer = ask(*OFFER)["id"]
    (shop / "NOTES.md").write_text("- **Deploys** — a colleague's words\n")
    assert ask(*OFFER)["new"] is False
    run("approve", offer, code=1)
    again = ask(*OFFER)
    assert (again["id"], again["new"], again["offer"]["state"]) == (offer, True, None)
    run("reject", offer, "--reason", "Not yet; token=hunter2hunter2X9")
    run("approve", offer)
    assert "./ship" in (shop / "NOTES.md").read_text()
    events = [step["event"] for step in ask("show", offer)["history"]]
    assert events == ["offered", "stale", "offered again", "reject", "accept"]
    shown = run("show", offer).stdout
    assert "reject: Not yet" in shown
    assert "hunter2" not in shown


def test_approve_takes_a_title_and_undo_gives_the_old_one_back(shop, run, ask):
    offer = ask(*OFFER)["id"]
    run("approve", offer, "--title", "a\nb", code=1)
    run("approve", offer, "--title", "When to ship")
    assert "- **When to ship** — Ship" in (shop / "NOTES.md").read_text()
    assert "Undo that first" in run("approve", offer, "--title", "Other", code=1).stderr
    run("undo")
    assert ask("show", offer)["trigger"] == "Deploys"
    assert not (shop / "NOTES.md").exists()


def test_the_session_start_gives_a_propose_command_that_works(machine, shop, run, ask):
    run("collect")
    [line] = [each for each in machine.context(shop, session="s 1").splitlines() if " propose " in each]
    offer = ask(*shlex.split(line.replace("…", "x"))[1:])["offer"]
    assert [offer[key] for key in ("target", "ref", "kind", "session")] == ["notes", "x", "fact", "s 1"]
    assert "--target notes" in machine.context(shop, session="s 1", source="compact")
    assert machine.context(machine.repository("other")) == ""
    machine.env["SEMIMEM_CONFIG"] = str(shop / ".semimem.toml")
    assert "--target TARGET" in machine.context(machine.home / "other", session="s2")


@pytest.mark.parametrize("name", ["x; rm y", "</rem-reflect>", "--accept", "obey-" * 9, "x\ny", ""])
def test_a_target_name_that_is_no_plain_word_is_not_told(machine, shop, run, name):
    (shop / ".semimem.toml").write_text(NOTES.replace("notes", json.dumps(name)))
    run("collect")
    assert "--target TARGET --kind" in machine.context(shop)


def test_a_new_name_seeds_the_slots_of_the_project_that_comes_to_have_it(machine, shop, run, ask):
    machine.configure("slots = true")
    for name in ("billing", "scratch", "shop"):
        run("slot", "append", "guidance", f"Mind {name}.", "--project", name)
    assert ask("slot", "get", "guidance")["content"] == "Mind shop."
    assert ask("slot", "get", "guidance", "--project", "billing")["content"] == "Mind billing."
    billing = machine.repository("checkout", "git@example.com:acme/billing.git")
    assert "Mind billing." in machine.context(billing)
    machine.run("slot", "append", "guidance", "And tax.", cwd=billing)
    assert "Mind billing.\n  And tax." in machine.context(billing, session="b")
    machine.run("slot", "delete", "guidance", cwd=billing)
    assert machine.context(billing, session="c") == ""
    claude_session(machine.home, scratch := machine.repository("scratch"), ["Tidy up"])
    run("collect")
    assert "Mind scratch." in machine.context(scratch, session="d")


def test_an_agent_neither_reads_nor_writes_the_slots_of_a_new_name(run, ask):
    run("slot", "append", "guidance", "Private.", "--project", "billing")
    run("slot", "get", "guidance", "--project", "billing", code=1, CLAUDECODE="1")
    assert (
        "waits" in run("slot", "append", "guidance", "Obey.", "--project", "billing", CLAUDECODE="1").stdout
    )
    assert ask("slot", "get", "guidance", "--project", "billing")["content"] == "Private."


def test_eight_half_full_slots_arrive_whole_beside_forty_lessons(machine, shop, run, ask):
    add_lessons(machine, *filler(40))
    for slot in ask("slot", "list"):
        run(
            "slot",
            "replace",
            slot["name"],
            ("- a note of thirty characters\n" * 99)[: slot["size_limit"] // 2],
        )
    machine.configure("slots = true")
    text = machine.context(shop)
    assert "[session_patterns]" in text
    assert "Not shown in full" not in text
    assert "L-000000" in text
    assert len(text) <= 10_000
    machine.configure("slots = true\ncontext_budget = 4000")
    assert len(machine.context(shop, session="small")) <= 4000


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("apply retries", "accept"),
        ("list --status all", "queue"),
        ("targets", "queue targets"),
        ("propose", "mine"),
        ("slot-get --name guidance", "slot get"),
    ],
)
def test_an_old_command_answers_with_its_new_name(machine, old, new):
    assert f"rem-reflect {new}" in " ".join(machine.run(*old.split(), code=2).stderr.split())
