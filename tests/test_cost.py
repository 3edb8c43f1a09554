"""What a mistake cost, from the transcripts to each view."""

import time

from rem_reflect.cli.demo import demo_history


def test_a_failure_shows_its_cost_and_a_rule_has_none(machine):
    demo_history.write(machine.home, time.time())
    line = "Cost: 6 calls, 2 minutes, 2,744 tokens between 3 mistakes and their fixes"
    assert line in machine.run("run", COLUMNS="200").stdout
    drafts = {each["source"]: each for each in machine.json("queue")}
    assert drafts["wrong-guess"]["cost"] == {"mistakes": 3, "calls": 6, "minutes": 2.0, "tokens": 2744}
    assert drafts["owner-rule"]["cost"] is None
    assert line in machine.run("show", drafts["wrong-guess"]["id"], COLUMNS="200").stdout
    with open(machine.json("report")["path"], encoding="utf-8") as page:
        assert line in page.read()
    [of_the_run] = (machine.store / "reports").glob("*.md")
    assert line in of_the_run.read_text("utf-8")
