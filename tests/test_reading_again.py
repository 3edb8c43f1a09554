"""A new reader corrects what an old one stored, and loses nothing that only the store still has."""

import json

import pytest

from support.stories import claude_session

RULE = "Always store money as integer cents."


def dated(path):
    """Gives each record a time of its own, and returns the records."""
    records = [json.loads(line) for line in path.read_text().splitlines()]
    for second, record in enumerate(records):
        record["timestamp"] = f"{record['timestamp'][:17]}{second:02}Z"
    return records


def write(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records))


def read_again(machine):
    machine.rows("UPDATE sources SET reader = '0'")
    machine.run("collect")
    return sorted(text for (text,) in machine.rows("SELECT text FROM prompts"))


@pytest.mark.parametrize("loss_was_seen", [False, True])
def test_rows_of_lost_lines_stay_and_misread_ones_go(machine, loss_was_seen):
    path = claude_session(machine.home, machine.repository("shop"), ["lost", ("ls", 0, ""), RULE, "tick"])
    records = dated(path)
    write(path, records)
    machine.run("run")
    queue = [draft["id"] for draft in machine.json("queue")]
    write(path, [records[-2], records[-1] | {"isMeta": True}])
    if loss_was_seen:
        machine.run("collect")
    assert read_again(machine) == [RULE, "lost"]
    assert len(machine.rows("SELECT id FROM calls")) == len(queue) == 1
    assert [draft["id"] for draft in machine.json("queue")] == queue


def test_an_editors_session_stops_being_a_scripts_and_a_scripts_rule_goes(machine):
    root = machine.repository("shop")
    editor = claude_session(machine.home, root, ["hello"], name="editor")
    script = claude_session(machine.home, root, [RULE], name="script")
    machine.run("run")
    assert machine.json("queue")
    machine.rows("UPDATE sessions SET automated = 1")
    for path, entrypoint in ((editor, "claude-vscode"), (script, "sdk-cli")):
        write(path, [record | {"entrypoint": entrypoint, "promptSource": "sdk"} for record in dated(path)])
    read_again(machine)
    assert machine.rows("SELECT name FROM sessions WHERE automated") == [("script",)]
    assert machine.json("queue") == []
