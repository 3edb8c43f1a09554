import json

import pytest

from support.machine import Machine
from support.stories import learned

SECRET = "ghp_" + "a1B2c3D4e5F6" * 3


@pytest.fixture
def other(tmp_path):
    return Machine(tmp_path / "other")


def status(machine, lesson):
    return machine.json("show", lesson)["status"]


def test_an_empty_store_recalls_the_same_after_an_import(machine, other):
    root, lesson = learned(machine)
    machine.run("accept", lesson)
    file = machine.home / "out.jsonl"
    assert machine.json("export", file, "--dry-run")["counts"] == {"proposal": 1}
    assert not file.exists()
    machine.run("export", file)
    assert file.stat().st_mode & 0o777 == 0o600
    clone = other.repository("elsewhere", "https://example.com/acme/shop")
    other.run("import", file, "--dry-run")
    assert other.context(clone) == ""
    other.run("import", file, "--yes")
    for event, more in (("session-start", {}), ("prompt", {"prompt": "run npm test, or pnpm test"})):
        told = machine.context(root, event, session=event, **more)
        assert lesson in told
        assert other.context(clone, event, session=event, **more) == told.replace(str(root), str(clone))
    assert other.json("import", file)["counts"] == {"proposals": {"unchanged": 1}}
    assert other.run("export").stdout == file.read_text()


def test_the_later_verdict_wins_and_can_be_undone(machine, other):
    _, lesson = learned(machine)
    machine.run("accept", lesson)
    earlier = machine.run("export").stdout
    other.run("import", "-", stdin=earlier)
    other.run("reject", lesson)
    other.run("import", "-", stdin=earlier)
    assert status(other, lesson) == "rejected"
    machine.run("import", "-", stdin=other.run("export").stdout)
    assert status(machine, lesson) == "rejected"
    machine.run("undo")
    assert status(machine, lesson) == "accepted"


def test_a_guard_needs_a_yes(machine, other):
    _, lesson = learned(machine)
    machine.run("accept", lesson, "--guard", "--yes")
    text = machine.run("export").stdout
    assert "plain lesson" in other.run("import", "-", stdin=text).stdout
    assert not other.json("show", lesson)["guard"]
    other.run("import", "-", "--yes", stdin=text)
    assert other.json("show", lesson)["guard"]
    assert other.json("import", "-", "--yes", stdin=text)["counts"] == {"proposals": {"unchanged": 1}}


def test_bad_lines_collisions_and_secrets(machine):
    _, lesson = learned(machine)
    machine.run("accept", lesson)
    header, line = machine.run("export").stdout.splitlines()
    ours = json.loads(line)["proposal"]

    def changed(**fields):
        return json.dumps({"type": "proposal", "proposal": ours | fields})

    lines = [
        header,
        "{torn",
        '{"type": "dream"}',
        changed(advice="Else.", created_at=5, signature={"key": "else"}),
        json.dumps({"type": "link", "kind": "lesson", "local_id": lesson, "judgment_id": "j1"}),
        changed(id="L-long", advice=f"Use {SECRET} " + "word " * 5000),
        changed(id="L-late", created_at=1e99),
        changed(id="S-out", kind="skill-edit", detail={"skill": "../out", "skill_md": "text"}),
    ]
    report = machine.json("import", "-", stdin="\n".join(lines))
    assert report["counts"] == {"proposals": {"collided": 1, "added": 1}, "links": {"left out": 1}}
    assert [each.partition(":")[0] for each in report["skipped"]] == ["line 2", "line 7", "line 8"]
    assert report["unknown_types"] == {"dream": 1}
    assert machine.json("show", lesson)["advice"] == ours["advice"]
    assert len(machine.json("show", "L-long")["advice"]) == 2000
    assert SECRET.encode() not in machine.store_bytes()


def test_refusals(machine):
    newer = '{"type": "rem-reflect-export", "version": 2}'
    assert "Upgrade" in machine.run("import", "-", stdin=newer, code=1).stderr
    assert "no header" in machine.run("import", "-", stdin="hello", code=1).stderr
    assert "No such file" in machine.run("import", "absent.jsonl", code=1).stderr
    (machine.home / "notes.md").write_text("mine")
    assert "not an export" in machine.run("export", "notes.md", code=1).stderr
