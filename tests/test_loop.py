"""From transcripts to a lesson, a verdict and a hook's answer."""

import json
import stat
import time

import pytest
from filelock import FileLock

from support.stories import claude_session, codex_session, learned, stamp

DAY = 86_400


def test_a_mistake_in_two_agents_becomes_one_quoted_lesson(machine):
    _, lesson_id = learned(machine)
    lesson = machine.json("show", lesson_id[-4:])
    assert (lesson["project"], lesson["sessions"], lesson["source"]) == (
        "example.com/acme/shop",
        2,
        "command-fix",
    )
    assert "pnpm vitest run" in lesson["advice"]
    assert {each["agent"] for each in lesson["evidence"]} == {"claude-code", "codex"}
    for each in lesson["evidence"]:
        with open(each["file"]) as file:
            assert json.dumps(each["quote"])[1:-1] in file.readlines()[each["line"] - 1]


@pytest.mark.parametrize("agent", ["claude", "codex"])
def test_only_an_accepted_lesson_is_delivered_and_only_in_its_project(machine, agent):
    shop, lesson_id = learned(machine)
    namesake = machine.repository("other/shop", "git@example.com:other/shop.git")
    assert "pnpm" not in machine.context(shop, agent=agent)
    machine.run("accept", lesson_id)
    assert "pnpm vitest run" in machine.context(shop / "src", agent=agent)
    assert machine.context(namesake, agent=agent) == machine.context(machine.home, agent=agent) == ""
    machine.run("accept", lesson_id, "--all-projects", "--text", "Use vitest.")
    assert "Use vitest." in machine.context(namesake, agent=agent)
    machine.run("undo")
    assert machine.context(namesake, agent=agent) == ""
    machine.run("reject", lesson_id)
    assert machine.context(shop, agent=agent) == ""


def test_a_rejected_lesson_is_not_offered_again(machine):
    shop, lesson_id = learned(machine)
    machine.run("reject", lesson_id)
    claude_session(machine.home, shop)
    assert machine.json("run")["proposals"] == []
    assert machine.json("show", lesson_id)["sessions"] == 3


def test_a_postponed_lesson_leaves_the_queue_until_it_is_undone(machine):
    _, lesson_id = learned(machine)
    machine.run("tbd", lesson_id)
    assert machine.json("queue") == []
    machine.run("undo", lesson_id)
    assert [each["id"] for each in machine.json("queue")] == [lesson_id]
    assert "no verdict" in machine.run("undo", code=1).stderr


def test_the_index_names_the_command_that_reads_a_lesson_and_the_read_is_recorded(machine):
    shop, lesson_id = learned(machine)
    where = ("--session", "new", "--agent", "codex", "--cwd")
    assert "it is pending" in machine.run("lesson", lesson_id, *where, shop, code=1).stderr
    machine.run("approve", lesson_id)
    assert f"rem-reflect lesson ID {' '.join(where)} {shop}" in machine.context(shop, agent="codex")
    assert "Missing script" in machine.run("lesson", lesson_id, *where, shop).stdout
    assert "another project" in machine.run("lesson", lesson_id, *where, machine.home, code=1).stderr
    [lesson] = machine.json("lessons")
    assert (lesson["delivered"], lesson["read"]) == (1, 1)


def test_recall_is_the_hook_under_another_name(machine):
    shop, lesson_id = learned(machine)
    machine.run("accept", lesson_id)
    assert lesson_id in machine.run("recall", "--harness", "codex", "--cwd", shop).stdout
    assert machine.run("recall", "--no-such-flag").stdout == ""


def test_what_the_instructions_say_is_reported_and_not_offered(machine):
    shop = machine.repository("shop")
    (shop / "AGENTS.md").write_text("# Shop\nTest with `pnpm vitest run`.\n")
    claude_session(machine.home, shop)
    claude_session(machine.home, shop)
    assert "AGENTS.md line 2" in machine.run("run").stdout
    assert machine.json("queue") == []


def test_a_wrong_instruction_is_named_as_the_cause(machine):
    shop, lesson_id = learned(machine)
    (shop / "CLAUDE.md").write_text("\n\nRun `npm test` first.\n")
    machine.run("run")
    assert "CLAUDE.md line 3" in machine.json("show", lesson_id)["advice"]


def test_the_window_is_thirty_days_unless_told_otherwise(machine):
    then = time.time() - 100 * DAY
    for _ in range(2):
        codex_session(machine.home, "/srv/shop", at=then)
    assert "--since all" in machine.run("run").stdout
    assert machine.json("run", "--now", stamp(then - DAY))["proposals"] == []
    assert len(machine.json("run", "--now", stamp(then + DAY), "--trigger", "timer")["proposals"]) == 1


def test_a_run_writes_a_report_and_keeps_the_store_private(machine):
    _, lesson_id = learned(machine)
    [report] = (machine.store / "reports").iterdir()
    assert f"rem-reflect accept {lesson_id}" in report.read_text()
    for path in (machine.store, *machine.store.rglob("*")):
        assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0, path


def test_a_second_run_does_nothing_while_the_first_holds_the_lock(machine):
    machine.run("collect")
    with FileLock(machine.store / "reflect.lock"):
        assert machine.json("run") == {"status": "already-running"}


def test_an_agents_verdict_is_listed_by_the_next_run_alone(machine):
    _, lesson_id = learned(machine)
    machine.run("accept", lesson_id, CLAUDECODE="1")
    assert f"rem-reflect undo {lesson_id}" in machine.run("run").stdout
    assert "undo" not in machine.run("run").stdout


def test_an_empty_machine_is_told_where_we_looked(machine):
    assert str(machine.home / ".codex" / "sessions") in machine.run("run").stdout
    assert "Demo" in machine.run("run", "--or-demo").stdout


def test_the_demo_finds_every_kind_of_lesson_and_leaves_nothing(machine):
    shown = machine.run("demo").stdout
    for kind in ("command fix", "owner rule", "repeated instruction", "wrong guess"):
        assert kind in shown
    assert list(machine.home.iterdir()) == []


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        (("accept", "L-nope"), 1, "Nothing has the id"),
        (("accept", "x", "--all-projects", "--this-project"), 2, "not both"),
        (("run", "--since", "last week"), 2, "not a date"),
        (("queue", "--status", "open"), 2, "not one of"),
        (("install-hooks",), 2, "--print"),
    ],
)
def test_bad_input_gets_a_clear_error(machine, arguments, code, message):
    assert message in machine.run(*arguments, code=code, COLUMNS="200").stderr


def test_a_broken_setting_is_named(machine):
    machine.configure("window_days = 'soon'")
    assert "window_days" in machine.run("run", code=1).stderr


def test_a_newer_store_is_refused(machine):
    machine.run("collect")
    machine.rows("INSERT INTO migrations VALUES ('9999_future.sql')")
    assert "newer rem-reflect" in machine.run("queue", code=1).stderr
