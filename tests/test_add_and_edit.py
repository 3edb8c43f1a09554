"""Lessons and checks that the owner writes."""

import asyncio
from contextlib import closing
from pathlib import Path

import pytest

from rem_reflect.cli.context import Context
from rem_reflect.cli.verdicts.review_screen import ReviewApp
from rem_reflect.cli.verdicts.review_session import Review
from support.machine import Machine
from support.stories import learned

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


def test_an_import_shows_a_check_and_turns_it_on_only_with_yes(machine, shop, tmp_path):
    add(machine, shop, "--check", DRAFT)
    exported, other = machine.run("export").stdout, Machine(tmp_path / "other")
    for more, check in (([], None), (["--yes"], DRAFT)):
        assert DRAFT in other.json("import", "-", *more, stdin=exported)["notices"][0]
        assert [(each["status"], each["check"]) for each in stored(other)] == [("accepted", check)]
    assert other.json("undo")["check"] is None


def test_a_check_in_an_instruction_file_is_offered_and_never_told_twice(machine):
    learned(machine)
    [shop] = {Path(cwd) for (cwd,) in machine.rows("SELECT cwd FROM sessions")}
    (shop / "AGENTS.md").write_text(f"# Rules\r\n\r\n- {DRAFT}\r\n")
    machine.run("run", "--since", "all")
    [offered] = [each for each in stored(machine) if each["check"] == DRAFT]
    call = {
        "cwd": str(shop),
        "session_id": "s",
        "tool_name": "Bash",
        "tool_input": {"command": "gh pr create"},
    }
    assert not machine.hook("before-tool", "claude-code", call)
    assert DRAFT in machine.run("accept", offered["id"]).stdout
    assert "--draft" not in str(machine.context(shop))
    assert "deny" in str(machine.hook("before-tool", "claude-code", call))


def test_the_review_screen_keeps_a_faulty_check_open_and_takes_the_mended_one(machine, shop):
    key = add(machine, shop)["id"]
    machine.run("undo")

    async def type_it(context):
        async with ReviewApp(Review(context, [key])).run_test() as pilot:
            await pilot.press("c", *"never edit 'a", "enter")
            await pilot.pause()
            await pilot.press("'", "enter")

    context = Context(store=machine.store)
    with closing(context.db):
        asyncio.run(type_it(context))
    assert [(each["status"], each["check"]) for each in stored(machine)] == [("accepted", "never edit `a`")]
