"""The README's commands give the output that it shows, and the manual matches the code."""

import re
import shlex
import subprocess
import time
from pathlib import Path

from generate import reference
from rem_reflect.cli.demo import demo_history
from support.demo_answer import demo_answer
from support.model_stand_ins import stand_in

ROOT = Path(__file__).parent.parent
README = (ROOT / "README.md").read_text("utf-8")


def test_the_readmes_commands(machine):
    demo_history.write(machine.home, time.time())
    shop = machine.repository("bookshop", "git@github.com:example/bookshop.git")
    stand_in(machine, "claude-code", [demo_answer(machine)])
    steps = re.findall(r"^\$ rem-reflect (.*)\n((?:[^$`].*\n)*)", README, re.MULTILINE)
    assert len(steps) >= 5
    for command, shown in steps:
        arguments = shlex.split(command, comments=True)
        agreement = ["--yes"] if arguments == ["learn"] else []
        printed = machine.run(*arguments, *agreement, cwd=shop).stdout.replace(str(machine.home), "~")
        assert [line for line in shown.splitlines() if line.strip(" …") not in printed] == []


def test_make_run_shows_the_demo_on_an_empty_machine(machine):
    assert "\nmake run " in README
    # The environment is in use by the other tests, so it is taken as up to date.
    command = ["make", "--assume-old=.venv/.ready", "run"]
    assert "Demo:" in subprocess.check_output(command, cwd=ROOT, env=machine.env, text=True)


def test_the_reference_is_current():
    for path, text in reference.pages():
        assert path.read_text("utf-8") == text, "Run `make generate`."


def test_every_command_has_an_example_that_uses_its_own_options():
    known = dict(reference.commands())
    for command in known.values():
        examples = re.findall(r"`rem-reflect ([^`]*)`", command.help.rpartition("Example")[2])
        assert examples, command.name
        for words in map(shlex.split, examples):
            meant = known.get(tuple(words[:2])) or known[tuple(words[:1])]
            assert {word for word in words if word.startswith("--")} <= {
                o for p in meant.params for o in p.opts
            }


def test_every_link_leads_somewhere_and_every_page_is_listed():
    for page in (ROOT / "README.md", *ROOT.glob("docs/*.md")):
        for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            linked = page.parent / target if target else page
            assert linked.is_file(), (page.name, target)
            assert not anchor or f"# {anchor.replace('-', ' ')}\n" in linked.read_text("utf-8").lower(), (
                page.name,
                anchor,
            )
        assert page.parent == ROOT or f"docs/{page.name}" in README
