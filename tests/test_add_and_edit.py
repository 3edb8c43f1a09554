"""Lessons and checks that the owner writes."""

import pytest

DRAFT = "run `gh pr create` with `--draft`"
TOKEN = "ghp_" + "aB3dE5" * 6


@pytest.fixture
def shop(machine):
    return machine.repository("shop", "https://example.com/acme/shop.git")


def add(machine, shop, *more):
    return machine.json("add", "Open pull requests as drafts.", *more, cwd=shop)


def stored(machine):
    return machine.json("queue", "--status", "all")


def test_an_added_lesson_is_accepted_with_its_check_in_canonical_form(machine, shop):
    lesson = add(machine, shop, "--when", "When opening one", "--check", 'RUN "gh pr create" with "--draft"')
    assert (lesson["status"], lesson["trigger"], lesson["check"]) == ("accepted", "opening one", DRAFT)
    assert add(machine, shop)["id"] == lesson["id"]
    assert machine.rows("SELECT verdict FROM verdicts") == [("accept",)]


def test_undo_walks_back_through_the_trigger_the_check_and_the_guard(machine, shop):
    key = add(machine, shop, "--check", DRAFT, "--guard", "--yes")["id"]
    first = stored(machine)
    edited = machine.json("edit", key, "Drafts first.", "--when", "publishing", "--check", "none")
    assert (edited["trigger"], edited["check"], edited["guard"]) == ("publishing", None, False)
    assert DRAFT in machine.run("undo").stdout
    assert stored(machine) == first
    assert machine.json("undo")["status"] == "pending"


@pytest.mark.parametrize(
    ("more", "said"),
    [
        (["--check", "never touch dist"], "never edit `GLOB`"),
        (["--check", f"never run `deploy {TOKEN}`"], "secret"),
        (["--guard", "--yes"], "cannot be a guard"),
        (["--check", DRAFT, "--guard"], "--yes"),
        (["--when", " "], "when it applies"),
    ],
)
def test_a_refused_lesson_leaves_nothing(machine, shop, more, said):
    assert said in " ".join(machine.run("add", "Be careful.", *more, cwd=shop, code=1).stderr.split())
    assert stored(machine) == []


def test_secrets_are_masked(machine, shop):
    machine.run("add", f"Log in with {TOKEN}.", "--when", f"using {TOKEN}", cwd=shop)
    assert TOKEN.encode() not in machine.store_bytes()


def test_a_yes_in_chat_covers_only_the_check_that_was_listed(machine, shop):
    key = add(machine, shop)["id"]
    machine.run("undo")
    machine.run("queue", "render", cwd=shop)
    machine.run("edit", key, "--check", DRAFT)
    machine.run("tbd", key)
    for answer in ("1 y", "1 edit: Drafts first."):
        machine.run("queue", "answer", answer, cwd=shop, code=1)
    assert DRAFT in machine.run("queue", "render", key, cwd=shop).stdout
    assert machine.json("queue", "answer", "1 y", cwd=shop)[0]["check"] == DRAFT
