"""What each real CLI writes to disk is read as what happened."""

from .driver import Shell


def test_a_session_is_counted_as_it_was_played(machine, agent):
    agent.ask("Is the build healthy?", [Shell("make lint"), Shell("make verify"), "It is healthy."])
    machine.run("collect")
    counted = machine.json("stats", "summary")["agents"][agent.name]
    expected = {"sessions": 1, "owner_prompts": 1, "tool_calls": 2, "failed_tool_calls": 1}
    assert {name: counted[name] for name in expected} == expected
    assert (counted["tokens"]["input"], counted["tokens"]["output"]) == (3 * 50, 3 * 5)
