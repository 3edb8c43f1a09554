"""A store with one of everything that users keep, and what the commands print for it."""

import lzma
import sqlite3
from contextlib import closing
from pathlib import Path

from support.stories import claude_session, learned

STORES = Path(__file__).parents[2] / "fixtures" / "stores"
QUESTIONS = (
    "queue --status all",
    "lessons",
    "memory list --all",
    "slot list",
    "stats summary",
    "config window_days",
)
REMOTE = "git@example.com:acme/shop.git"


def fill(machine):
    """Returns (a repository, a lesson's id, a memory's id), after filling the machine's store."""
    machine.configure("# kept\nwindow_days = 45\nslots = true\n")
    root, lesson = learned(machine, remote=REMOTE)

    def run(*words):
        return machine.run(*words, cwd=root).stdout.strip()

    claude_session(machine.home, root, ["A private matter"], name="private")
    run("purge", "--session", "private", "--yes")
    run("accept", lesson, "--text", "Run `pnpm vitest run`.")
    run("reject", machine.json("propose", "--title", "Tabs", "--text", "Use tabs.", cwd=root)["id"])
    run("propose", "--title", "Fridays", "--text", "Ship on Fridays.")
    memory = run("memory", "correct", run("memory", "remember", "Staging is elm."), "Staging is 橡树.")
    run("slot", "append", "persona", "Be brief.")
    run("slot", "append", "guidance", "Finish the importer.")
    machine.context(root)
    run("mine")
    run("lessons")
    return root, lesson, memory


def answers(machine, root):
    return {question: machine.json(*question.split(), cwd=root) for question in QUESTIONS}


def anonymous(machine):
    """The database's bytes, with the scratch home's path replaced."""
    with closing(sqlite3.connect(machine.store / "reflect.db", isolation_level=None)) as db:
        for table, column in db.execute(
            "SELECT m.name, c.name FROM sqlite_master m, pragma_table_info(m.name) c "
            "WHERE m.type = 'table' AND c.type = 'TEXT'"
        ).fetchall():
            change = (
                f'UPDATE {table} SET "{column}" = replace("{column}", ?1, ?2) WHERE instr("{column}", ?1)'
            )
            db.execute(change, (str(machine.home), "/home/owner"))
        db.execute("VACUUM")
    content = (machine.store / "reflect.db").read_bytes()
    assert str(machine.folder).encode() not in content
    return lzma.compress(content)
