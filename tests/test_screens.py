"""The review and settings screens through Textual's pilot, and the commands behind them."""

import asyncio
import os

import pytest

from rem_reflect.cli.context import Context
from rem_reflect.cli.setup.settings_screen import SettingsApp
from rem_reflect.cli.verdicts.review_screen import ReviewApp
from rem_reflect.cli.verdicts.review_session import Review
from rem_reflect.host import setting_edits
from support.accepted import add_lessons
from support.stories import learned

pytestmark = pytest.mark.slow

HOSTILE = "[bold red]x[/] [@click=app.quit]y[/] \x1b]52;c;aGk=\x07 </b><script>alert(1)</script>"


@pytest.fixture
def context(machine, monkeypatch):
    monkeypatch.setattr(os, "environ", dict(machine.env))
    return Context()


def played(app, *keys):
    """The screen's text after the keys."""

    async def play():
        async with app.run_test(size=(140, 45)) as pilot:
            await pilot.press(*keys)
            await pilot.pause()
            return "\n".join(strip.text for strip in app.screen._compositor.render_strips())

    return asyncio.run(play())


def waiting(machine, context, count, **fields):
    add_lessons(machine, *[{"status": "pending", "scope": "project", "advice": "Old"} | fields] * count)
    return ReviewApp(Review(context, [f"L-{n:06}" for n in range(count)]))


def standings(machine):
    return machine.rows("SELECT status, scope, advice FROM proposals ORDER BY id")


def test_one_key_for_each_verdict(machine, context):
    shown = played(
        waiting(machine, context, 6), "a", "r", "p", "s", "a", "e", "!", "enter", "e", "escape", "right"
    )
    assert standings(machine) == [
        *[(status, "project", "Old") for status in ("accepted", "rejected", "tbd")],
        ("accepted", "all", "Old"),
        ("accepted", "project", "Old!"),
        ("pending", "project", "Old"),
    ]
    assert "3 accepted, 1 rejected, 1 postponed" in shown


def test_undo_walks_back_and_stops_at_this_sitting(machine, context):
    shown = played(waiting(machine, context, 2), "a", "r", "u", "u", "u")
    assert standings(machine) == [("pending", "project", "Old")] * 2
    assert "1 of 2" in shown
    assert "no verdict here" in shown


def test_a_quote_is_shown_with_what_came_before_and_after_and_the_replay(machine, context):
    _, lesson = learned(machine)
    shown = played(ReviewApp(Review(context, [lesson])))
    assert all(
        words in shown for words in ("$ npm test", "Missing script", "$ pnpm vitest run", "caught 2 failures")
    )


def test_words_that_changed_behind_the_screen_are_not_accepted_unread(machine, context):
    app = waiting(machine, context, 1)
    machine.rows("UPDATE proposals SET advice = 'Swapped'")
    assert "Swapped" in played(app, "a")
    assert standings(machine)[0][0] == "pending"


def test_transcript_text_stays_text(machine, context):
    app = waiting(machine, context, 1, advice=HOSTILE, trigger=HOSTILE, note=HOSTILE)
    printed = [
        machine.run(*command).stdout for command in (["queue"], ["show", "L-0"], ["queue", "render", "L-0"])
    ]
    for shown in (played(app), *printed):
        assert "[bold red]x[/]" in shown
        assert "\x1b" not in shown


def test_review_needs_a_terminal_only_when_something_waits(machine):
    assert "Nothing waits" in machine.run("review").stdout
    learned(machine)
    assert "needs a terminal" in machine.run("review", code=1).stderr


def test_the_settings_screen_validates_and_saves(machine, context):
    assert ">= 1" in played(SettingsApp(context), "enter", "ctrl+u", "0", "enter")
    to_slots = ["down"] * list(setting_edits.keys()).index("slots")
    played(SettingsApp(context), "enter", "ctrl+u", "7", "enter", *to_slots, "enter", "up", "enter")
    assert (machine.store / "config.toml").read_text() == "window_days = 7\nslots = true\n"
    played(SettingsApp(context), "d")
    assert machine.json("config", "window_days")["source"] == "default"


def test_config_shows_where_each_value_came_from(machine):
    machine.configure('# mine\nlanguage = "ko"\nwindow_days = 9\n')
    variables = {"REFLECT_WINDOW_DAYS": "5", "REFLECT_PROVIDER": "Codex", "SEMIMEM_MODE": "unattended"}
    shown = {each["key"]: (each["value"], each["source"]) for each in machine.json("config", **variables)}
    assert [shown[key] for key in ("window_days", "provider", "offer_mode", "language", "judge_model")] == [
        *[(value, "environment") for value in (5, "codex", "unattended")],
        ("ko", "file"),
        (None, "default"),
    ]
    assert "wins over" in machine.run("config", "judge_model", "opus", REFLECT_JUDGE_MODEL="haiku").stderr
    machine.run("config", "language", "--unset")
    machine.run("config", "memory.inject", "off")
    machine.run("config", "exclude", "~/a, ~/b")
    assert machine.json("config", "exclude")["value"] == ["~/a", "~/b"]
    assert machine.json("config", "memory.inject")["value"] is False
    assert (machine.store / "config.toml").read_text().startswith("# mine\n")


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (("window_days", "soon"), "a number"),
        (("window_days", "0"), ">= 1"),
        (("provider", "hal"), "codex"),
        (("windowdays", "3"), "`window_days`"),
        (("auto_apply", "true"), "--yes"),
        (("memory.capture", "auto"), "--yes"),
    ],
)
def test_config_refuses_and_writes_nothing(machine, arguments, named):
    assert named in machine.run("config", *arguments, code=1).stderr
    assert not (machine.store / "config.toml").exists()


def test_config_can_repair_a_bad_value(machine):
    machine.configure("window_days = 0")
    assert machine.json("config", "window_days", "3")["value"] == 3


def test_the_bare_command_names_the_next_step(machine):
    assert "Next: rem-reflect run" in machine.run().stdout
    assert not machine.store.exists()
    _, lesson = learned(machine)
    assert "Next: rem-reflect review" in machine.run().stdout
    machine.run("accept", lesson)
    assert "Next: rem-reflect setup" in machine.run().stdout
