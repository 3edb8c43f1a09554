"""Writes `fixtures/unmasked/`: a home in which release 0.1.0 stored secrets that its rules missed.

Run it from `tests/` as `python -m generate.unmasked FOLDER`, where FOLDER holds that release's programs.
"""

import io
import lzma
import sqlite3
import sys
import tarfile
import tempfile
from contextlib import closing
from pathlib import Path

from support.machine import Machine
from support.stories import claude_session, learned

ARCHIVE = Path(__file__).parents[2] / "fixtures" / "unmasked" / "0.1.0.tar.xz"
HOME = "/home/owner"
MARK = "4quilt7"
"""Every secret ends with this."""
STEPS = (
    "Run the tests. The password for the staging box is Heron04quilt7",
    ("npm test", 1, 'npm error Missing script: "test"\nmot de passe : Heron14quilt7'),
    ("pnpm vitest run", 0, "12 passed"),
    ("unzip -P Heron24quilt7 backup.zip", 1, "no such file"),
)
RULE = "Always use Heron34quilt7 as the password for the staging box."
OFFER = ("propose", "--title", "Archive", "--text", "Open it with unzip -P Heron44quilt7 backup.zip")
OWN_FILE = "# Notes\n\nThe password is: Own5ecret99\n"
TARGETS = '[targets.notes]\nbuiltin = "markdown"\npath = "NOTES.md"\n'


def fill(machine):
    root, lesson = learned(machine, steps=STEPS)

    def run(*words):
        return machine.run(*words, cwd=root)

    run("accept", lesson, "--text", "Run `pnpm vitest run`, and use Heron54quilt7 as the password.")
    for _ in range(3):
        claude_session(machine.home, root, ["Deploy it", ("ls", 0, ""), RULE])
    [rule] = [each for each in machine.json("run")["proposals"] if MARK in each["advice"]]
    run("reject", rule["id"])
    run("reject", machine.json(*OFFER, cwd=root)["id"])
    run("memory", "remember", "I changed the password to Heron64quilt7")
    run("slot", "append", "guidance", "my password was Heron74quilt7 until last week")
    (root / "NOTES.md").write_text(OWN_FILE)
    (root / ".semimem.toml").write_text(TARGETS)
    offer = machine.json("propose", "--title", "Box", "--text", "Be brief.", "--target", "notes", cwd=root)
    run("accept", offer["id"], "--text", "The password is: Placed5ecret99")
    (machine.store / "backups" / "store.db").unlink()
    run("run")
    run("report")
    run("export", machine.home / "export.jsonl")


def move(home, old, new):
    """Replaces the path `old` in every database and file under `home`."""
    for path in filter(Path.is_file, home.rglob("*")):
        if path.suffix == ".db":
            with closing(sqlite3.connect(path, isolation_level=None)) as db:
                for table, column in db.execute(
                    "SELECT m.name, c.name FROM sqlite_master m, pragma_table_info(m.name) c "
                    "WHERE m.type = 'table' AND c.type = 'TEXT'"
                ).fetchall():
                    change = f'UPDATE {table} SET "{column}" = replace("{column}", ?1, ?2)'
                    db.execute(f'{change} WHERE instr("{column}", ?1)', (old, new))
                db.execute("VACUUM")
        elif old.encode() in (content := path.read_bytes()):
            path.write_bytes(content.replace(old.encode(), new.encode()))


def unpack(machine):
    """Returns the repository, after making the machine's home the archived one."""
    with tarfile.open(ARCHIVE) as archive:
        for member in archive:
            path = machine.home / member.name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(archive.extractfile(member).read())
    move(machine.home, HOME, str(machine.home))
    root = machine.home / "shop"
    machine.git(root, "init", "-q")
    machine.git(root, "remote", "add", "origin", "git@example.com:acme/shop.git")
    return root


def main():
    with tempfile.TemporaryDirectory() as folder:
        machine, packed = Machine(Path(folder), Path(sys.argv[1])), io.BytesIO()
        machine.configure("slots = true\n")
        fill(machine)
        move(machine.home, str(machine.home), HOME)
        with tarfile.open(fileobj=packed, mode="w") as archive:
            for path in sorted(machine.home.rglob("*")):
                if path.is_file() and ".git" not in path.parts:
                    member = tarfile.TarInfo(str(path.relative_to(machine.home)))
                    member.size = path.stat().st_size
                    archive.addfile(member, io.BytesIO(path.read_bytes()))
    ARCHIVE.parent.mkdir(exist_ok=True)
    ARCHIVE.write_bytes(lzma.compress(packed.getvalue()))


if __name__ == "__main__":
    main()
