"""Pinning and retiring lessons, and verdicts on several at once."""

import asyncio
from contextlib import closing

import pytest

from rem_reflect.cli.context import Context
from rem_reflect.cli.verdicts.review_screen import ReviewApp
from rem_reflect.cli.verdicts.review_session import Review
from support.machine import Machine
from support.stories import learned

DRAFT = "run `gh pr create` with `--draft`"


@pytest.fixture
def shop(machine):
    return machine.repository("shop", "https://example.com/acme/shop.git")


@pytest.fixture
def two(machine, shop):
    first = machine.json("add", "Open pull requests as drafts.", "--check", DRAFT, cwd=shop)
    return first["id"], machine.json("add", "Write short commit subjects.", cwd=shop)["id"]


def stored(machine):
    return machine.json("queue", "--status", "all")


@pytest.mark.parametrize(
    ("verdict", "status"),
    [("reject", "rejected"), ("tbd", "tbd"), ("retire", "retired"), ("pin", "accepted")],
)
def test_several_ids_give_a_list_and_are_undone_together(machine, two, verdict, status):
    before = stored(machine)
    given = machine.json(verdict, *two, two[0])
    assert [(each["id"], each["status"], each["pinned"]) for each in given] == [
        (key, status, verdict == "pin") for key in two
    ]
    assert len(machine.json("undo", *two)) == 2
    assert stored(machine) == before
    assert machine.json(verdict, two[0])["status"] == status


@pytest.mark.parametrize("verdict", ["accept", "reject", "tbd", "undo", "retire", "pin", "unpin"])
def test_bad_ids_change_nothing_and_are_named(machine, two, verdict):
    machine.run("pin", two[0])
    before = stored(machine)
    said = machine.run(verdict, two[0], "L-nope", two[1], "L-nada", code=1).stderr
    assert "L-nope" in said
    assert "L-nada" in said
    assert stored(machine) == before


def test_one_lesson_that_cannot_be_retired_keeps_the_others_in_force(machine, two):
    machine.run("undo", two[1])
    before = stored(machine)
    assert f"{two[1]} is pending" in machine.run("retire", *two, code=1).stderr
    assert stored(machine) == before


def test_accepting_several_shows_each_check(machine, two):
    machine.run("tbd", *two)
    said = machine.run("accept", two[1], two[0]).stdout
    assert f"Check: {DRAFT}" in said
    assert f"undo {two[1]} {two[0]}" in said
    machine.run("accept", *two, "--text", "The same words.", code=2)


def test_a_retired_lesson_leaves_its_file_and_one_undo_brings_both_back(machine, shop, two):
    page = shop / "AGENTS.md"
    page.write_text("# Shop\n")
    machine.run("queue", "init", cwd=shop)
    machine.run("accept", two[1], "--target", "agents", cwd=shop)
    written = page.read_text()
    assert "short commit subjects" in written
    assert "Took it out of" in machine.run("retire", two[1]).stdout
    assert page.read_text() == "# Shop\n"
    assert machine.json("undo")["id"] == two[1]
    assert page.read_text() == written


def test_lists_keep_to_a_project_and_mark_what_is_new(machine):
    _, old = learned(machine)
    _, new = learned(machine, "blog", "git@example.com:acme/blog.git")
    assert {each["id"]: each["new"] for each in machine.json("queue")} == {old: False, new: True}
    said = machine.run("queue", "--project", "blog").stdout
    assert f"{new}  new" in said
    assert old not in said
    machine.run("accept", old, new)
    assert [(each["id"], each["new"]) for each in machine.json("lessons", "--project", "shop")] == [
        (old, True)
    ]
    machine.run("run")
    machine.run("pin", old)
    assert not any(each["new"] for each in machine.json("lessons"))


def test_a_project_without_sessions_can_be_named(machine, shop, two):
    assert len(machine.json("lessons", "--project", ".", cwd=shop)) == 2


def test_the_review_screen_pins_and_retires(machine, two):
    async def press():
        async with ReviewApp(Review(context, list(two))).run_test() as pilot:
            await pilot.press("x", "i")

    context = Context(store=machine.store, home=machine.home)
    with closing(context.db):
        asyncio.run(press())
    assert [(each["id"], each["pinned"]) for each in machine.json("lessons")] == [(two[1], True)]


def test_a_retired_draft_is_not_told_or_offered_again_and_keeps_its_receipt(machine):
    root, key = learned(machine)
    machine.run("accept", key)
    assert key in machine.context(root)
    machine.run("retire", key)
    machine.run("run", "--since", "all")
    assert key not in machine.context(root, session="later")
    assert machine.json("queue") == machine.json("lessons") == []
    [receipt] = machine.json("receipts", key)
    assert (receipt["status"], receipt["delivered"]) == ("retired", 1)
    assert receipt["before"]["sessions"] > 0


def test_pins_and_retirements_reach_a_store_that_has_the_lessons(machine, two, tmp_path):
    other = Machine(tmp_path / "other")
    other.run("import", "-", "--yes", stdin=machine.run("export").stdout)
    machine.run("retire", two[0])
    machine.run("pin", two[1])
    other.run("import", "-", "--yes", stdin=machine.run("export").stdout)
    assert [(each["id"], each["pinned"]) for each in other.json("lessons")] == [(two[1], True)]
    assert not other.json("undo", two[1])["pinned"]


def test_a_retired_lesson_leaves_the_shared_section_and_undo_puts_it_back(machine, shop, two):
    machine.run("share", "--yes", cwd=shop)
    page = shop / "AGENTS.md"
    written = page.read_text()
    assert "would be taken out of" in machine.run("retire", two[0], "--dry-run").stdout
    assert page.read_text() == written
    machine.run("retire", two[0])
    assert "drafts" not in page.read_text()
    assert "short commit subjects" in page.read_text()
    machine.run("undo")
    assert page.read_text() == written
