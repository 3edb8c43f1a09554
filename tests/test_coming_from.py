"""Every command in docs/coming-from.md runs."""

import re
import shlex
from pathlib import Path

import pytest

from rem_reflect.cli.command_table import ALIASES, SUMMARIES
from rem_reflect.cli.old_names import NEW_NAMES

PAGE = (Path(__file__).parents[1] / "docs" / "coming-from.md").read_text("utf-8")
COMMANDS = {*SUMMARIES, *ALIASES}
TARGETS = '[targets.wiki]\nwriter = "agent"\n'
# What the page leaves for its reader to fill in. OFFER waits, and APPROVED has been accepted.
IN_FULL = {
    "accept": "accept OFFER",
    "accept --all-projects": "accept OFFER --all-projects",
    "approve": "approve OFFER",
    "import": "import EXPORT",
    "login": "login claude",
    "logout": "logout claude",
    "memory …": "memory recall deploys",
    "propose": "propose --title Tags --text 'Tag each release.'",
    "queue --status …": "queue --status all",
    "queue brief": "queue brief APPROVED",
    "queue done": "queue done APPROVED",
    "queue fail": "queue fail APPROVED --error Locked",
    "queue init": "queue init --force",
    "queue trust": "queue trust --yes",
    "reject": "reject OFFER",
    "search": "search deploys",
    "setup": "setup --yes",
    "show": "show OFFER",
    "slot append": "slot append --name pending_items --text '- retry the export'",
    "slot delete": "slot delete --name self_notes",
    "slot get": "slot get --name pending_items",
    "slot replace": "slot replace --name guidance --content 'Finish the port.'",
    "slot replace NAME -": "slot replace guidance -",
}


def spans(text):
    return [each.removeprefix("rem-reflect ") for each in re.findall(r"`([^`]+)`", text)]


def commands_on(page):
    """The commands of this program: not those under "There", unless they are the same here."""
    found = []
    for line in page.splitlines():
        if line.startswith("|"):
            there, here = line.split("|")[1:3]
            line = there + here if here.strip().startswith("The same") else here
        found += [each for each in spans(line) if each.split()[0] in COMMANDS]
    return sorted(set(found))


def test_what_is_no_command_under_here_is_a_file_flag_or_setting():
    cells = [line.split("|")[2] for line in PAGE.splitlines() if line.startswith("|")]
    bare_words = {each for cell in cells for each in spans(cell) if re.fullmatch(r"[a-z][a-z-]*", each)}
    assert bare_words - COMMANDS == set()
    assert len(commands_on(PAGE)) > 25


@pytest.mark.slow
@pytest.mark.parametrize("command", sorted({*commands_on(PAGE), *NEW_NAMES.values()}))
def test_the_command_runs(machine, command):
    shop = machine.repository("shop", "git@example.com:acme/shop.git")
    (shop / ".semimem.toml").write_text(TARGETS)
    words = shlex.split(IN_FULL.get(command, command))

    def offer(text, *more):
        return machine.json("propose", "--title", text, "--text", text, *more, cwd=shop)["id"]

    filled = {"OFFER": offer("Ship"), "APPROVED": offer("Test", "--accept"), "EXPORT": shop / "all.jsonl"}
    if "EXPORT" in words:
        filled["EXPORT"].write_text(machine.run("export").stdout)
    if words[:2] == ["queue", "answer"]:
        offer("Lint")
        machine.run("queue", "render", cwd=shop)
    if words[0] in ("login", "logout", "setup"):
        stand_in = machine.schedulers / "claude"
        stand_in.write_text("#!/bin/sh\n")
        stand_in.chmod(0o755)
        (machine.home / ".claude").mkdir(exist_ok=True)
    if words == ["setup", "--check"]:
        machine.run("setup", "--yes")
    machine.run(*(filled.get(word, word) for word in words), cwd=shop, stdin="Some text.\n")
