"""What the owner chose stays, and what they may not know of is named."""

import pytest

from rem_reflect.cli.cloud.upload_request import catalogue
from rem_reflect.cli.context import Context
from rem_reflect.host import settings
from rem_reflect.host.sources import Home


@pytest.mark.parametrize(
    ("snos", "ours"),
    [
        ('{"mode": "local-first"}', ""),
        ('{"mode": "rem-enhanced"}', ""),
        ("{", ""),
        ("", 'mode = "local-first"'),
    ],
)
def test_setup_records_no_answer_over_a_chosen_mode(machine, snos, ours):
    machine.configure(ours)
    if snos:
        (machine.home / ".sno").mkdir(exist_ok=True)
        (machine.home / ".sno/settings.json").write_text(snos)
    machine.run("setup", "--yes", "--no-schedule")
    assert settings.load(machine.store).model_calls is None


def test_the_first_search_that_misses_names_the_semantic_extra(machine):
    shop = machine.repository("shop", "git@example.com:acme/shop.git")

    def is_named():
        return "[semantic]" in machine.run("memory", "recall", "How do we release", cwd=shop).stderr

    assert not is_named()
    machine.run("memory", "remember", "The API deploys to Fly every Friday", cwd=shop)
    assert [is_named(), is_named()] == [True, False]


def test_the_upload_has_skills_in_category_folders(machine):
    for folder in ("ship", "devops/deploy", ".archive/old", "ship/examples/inner"):
        path = machine.home / ".claude/skills" / folder / "SKILL.md"
        path.parent.mkdir(parents=True)
        path.write_text("Do it.")
    found = catalogue(Context(store=machine.store, home=Home(machine.home)))
    assert [each.name for each in found] == ["deploy", "ship"]
