"""What a release offered keeps working, and what it stored keeps opening."""

import json
import lzma

import pytest

from generate import stored, surface

RELEASES = pytest.mark.parametrize("release", sorted(stored.STORES.iterdir()), ids=lambda path: path.name)


def holds(now, then):
    """Keys may be added."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    return len(now) == len(then) and all(map(holds, now, then)) if isinstance(then, list) else now == then


def test_nothing_that_was_offered_is_gone(machine):
    promised, now = surface.SNAPSHOT.read_text().splitlines(), surface.current(machine)
    assert [line for line in promised if not surface.is_kept(line, now)] == []
    assert now <= set(promised), "Run `make generate` to promise what is new."


@pytest.mark.parametrize(
    ("now", "kept"),
    [
        ("a b? c? *d?", True),
        ("a? b? *d?", True),
        ("b? a *d?", False),
        ("a b *d?", False),
        ("a b? c *d?", False),
        ("a b?", False),
    ],
)
def test_what_counts_as_a_break(now, kept):
    assert surface.is_kept("python p.f a b? *d?", {f"python p.f {now}"}) == kept


@RELEASES
def test_a_released_store_opens_whole(machine, release):
    machine.configure((release / "config.toml").read_text())
    (machine.store / "reflect.db").write_bytes(lzma.decompress((release / "reflect.db.xz").read_bytes()))
    root, then = machine.repository("shop", stored.REMOTE), json.loads((release / "answers.json").read_text())
    for question, answer in stored.answers(machine, root).items():
        assert holds(answer, then[question]), question
    machine.run("run")
    assert all(words in machine.context(root, session="later") for words in ("vitest", "橡树", "Be brief."))
    assert machine.json("memory", "recall", "橡树", cwd=root)
    assert machine.json("undo", then["lessons"][0]["id"])["status"] == "pending"


@RELEASES
def test_a_released_export_is_read_whole(machine, release):
    assert machine.json("import", release / "export.jsonl")["skipped"] == []
    root, then = machine.repository("shop", stored.REMOTE), json.loads((release / "answers.json").read_text())
    assert holds(machine.json("memory", "list", "--all", cwd=root), then["memory list --all"])
    assert [each["advice"] for each in machine.json("lessons")] == [
        each["advice"] for each in then["lessons"]
    ]
