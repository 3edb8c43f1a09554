"""`make generate`: rewrite the plugin and reference, add to the promised surface, and keep a store of a new version."""

import json
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from support.machine import Machine

from . import plugin, reference, stored, surface


def keep_store(machine, folder):
    root, _, _ = stored.fill(machine)
    folder.mkdir(parents=True)
    (folder / "reflect.db.xz").write_bytes(stored.anonymous(machine))
    (folder / "config.toml").write_bytes((machine.store / "config.toml").read_bytes())
    (folder / "export.jsonl").write_text(machine.run("export").stdout, "utf-8")
    (folder / "answers.json").write_text(json.dumps(stored.answers(machine, root), indent=1) + "\n")


plugin.write()
for path, text in list(reference.pages()):
    path.write_text(text, "utf-8")
with TemporaryDirectory() as scratch:
    now = surface.current(Machine(Path(scratch, "surface")))
    promised = surface.SNAPSHOT.read_text().splitlines() if surface.SNAPSHOT.exists() else []
    surface.SNAPSHOT.write_text("\n".join(sorted({*promised, *now})) + "\n")
    if not (release := stored.STORES / version("rem-reflect")).exists():
        keep_store(Machine(Path(scratch, "store")), release)
