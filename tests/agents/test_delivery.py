"""The whole loop through the real CLIs, judged by what their model was sent."""

import pytest

from .dialects import Call
from .driver import Shell

WRONG, RIGHT = "make test", "make verify"
ERROR = "No rule to make target"
# It shares no word with the lesson, and does not hold the working command.
PROMPT = "Carry on, please"
DONE = "That is all done."


def teach(agent, *how):
    """The agent errs and recovers in two sessions, and the owner accepts the lesson. Gives its id."""
    agent.ask("Does it build?", [Shell(WRONG), Shell(RIGHT), DONE])
    (agent.project.parent / "goals.log").unlink()
    _, failed, worked = agent.ask("Is the build healthy?", [Shell(WRONG), Shell(RIGHT), DONE])
    assert ERROR in failed.text
    assert "7 passed" in worked.text
    [lesson] = agent.machine.json("run")["proposals"]
    assert {each["agent"] for each in lesson["evidence"]} == {agent.name}
    agent.machine.run("accept", lesson["id"], *how)
    return lesson["id"]


def without_check(agent, lesson_id):
    """Takes the drafted check off the lesson, so that its command runs and fails. Gives the id."""
    agent.machine.run("edit", lesson_id, "--check", "none", "--yes")
    return lesson_id


def set_up(agent):
    agent.machine.run("setup", "--yes", "--no-schedule")
    agent.approve()


def injected(request):
    # Gemini CLI escapes the angle brackets in a hook's text.
    text = request.text.replace("&lt;", "<").replace("&gt;", ">")
    return [part.partition("</rem-reflect>")[0] for part in text.split("<rem-reflect>")[1:]]


def goals(project):
    return (project.parent / "goals.log").read_text("utf-8").split()


def files(machine):
    """Everything in the home but our own store."""
    return {
        path: path.read_bytes()
        for path in machine.home.rglob("*")
        if path.is_file() and not path.is_relative_to(machine.store)
    }


def assert_our_words_taught_nothing(machine, lesson_id):
    machine.run("run")
    assert [each["id"] for each in machine.json("queue", "--status", "all")] == [lesson_id]
    assert not any("rem-reflect" in each["quote"] for each in machine.json("show", lesson_id)["evidence"])


def test_a_mistake_in_one_agent_reaches_the_model_of_another(machine, agent, other_agent):
    lesson_id = teach(other_agent)
    evidence = machine.json("show", lesson_id)["evidence"]
    set_up(agent)

    [request] = agent.ask(PROMPT, [DONE])
    assert [RIGHT in text for text in injected(request)] == [True]

    assert_our_words_taught_nothing(machine, lesson_id)
    assert machine.json("stats", "summary")["agents"][agent.name]["owner_prompts"] > 0
    assert machine.json("show", lesson_id)["evidence"] == evidence
    assert machine.rows("SELECT 1 FROM deliveries WHERE agent = ?", agent.name)


def test_a_failed_command_brings_its_lesson_at_once(agent):
    if not agent.hears_failures:
        pytest.skip(f"{agent.name} gets no lesson at a failed command")
    lesson_id = without_check(agent, teach(agent))
    set_up(agent)

    script = [Shell("make --version"), Shell(WRONG), Shell(RIGHT), DONE]
    start, after_success, after_failure, _ = agent.ask(PROMPT, script)
    assert injected(after_success) == injected(start)
    assert ERROR in after_failure.text
    assert len(injected(after_failure)) == len(injected(start)) + 1
    assert all(RIGHT in text for text in injected(after_failure))
    assert_our_words_taught_nothing(agent.machine, lesson_id)


@pytest.mark.only("codex")
def test_a_failure_outside_code_mode_brings_its_lesson_too(agent):
    without_check(agent, teach(agent))
    set_up(agent)
    start, after_failure = agent.ask(PROMPT, [Call("exec_command", {"cmd": WRONG}), DONE])
    assert ERROR in after_failure.text
    assert len(injected(after_failure)) == len(injected(start)) + 1


@pytest.mark.only("codex", "hermes")
def test_setup_asks_for_approval_just_as_long_as_the_agent_needs_it(machine, agent):
    teach(agent)
    assert "silently" in machine.run("setup", "--yes", "--no-schedule").stdout
    [request] = agent.ask(PROMPT, [DONE])
    assert injected(request) == []
    agent.approve()
    assert "silently" not in machine.run("setup", "--check", "--no-schedule").stdout


@pytest.mark.only("claude-code")
def test_the_model_may_read_a_lesson_but_give_no_verdict(machine, agent):
    lesson_id = teach(agent)
    (agent.programs / "rem-reflect").symlink_to(machine.programs / "rem-reflect")
    set_up(agent)
    script = [Shell(f"rem-reflect lesson {lesson_id}"), Shell(f"rem-reflect reject {lesson_id}"), DONE]
    _, read, refused = agent.ask(PROMPT, script)
    assert f"[rem-reflect] {lesson_id}" in read.text
    assert "requires approval" in refused.text
    assert machine.json("show", lesson_id)["status"] == "accepted"
    offer = "rem-reflect propose --title Ships --text Fridays"
    script = [Shell(f"{offer} --accept"), Shell(offer.replace("--title", "--queue --title")), DONE]
    _, refused, offered = agent.ask(PROMPT, script)
    assert "requires approval" in refused.text
    assert "waits for the owner's verdict" in offered.text


def test_a_guard_stops_the_command_until_uninstall_restores_the_settings(machine, agent, project):
    lesson_id = teach(agent, "--guard", "--yes")
    before = files(machine)
    machine.run("setup", "--yes", "--no-schedule")
    after = files(machine)
    touched = {path for path in before | after if before.get(path) != after.get(path)}
    assert touched
    agent.approve()

    start, stopped, _ = agent.ask(PROMPT, [Shell(WRONG), Shell(RIGHT), DONE])
    assert goals(project) == ["test", "verify", "verify"]
    assert "[rem-reflect]" not in start.text
    assert lesson_id in stopped.text.partition("[rem-reflect]")[2]
    assert stopped.text.count(RIGHT) > start.text.count(RIGHT)
    assert_our_words_taught_nothing(machine, lesson_id)

    machine.run("uninstall", "--yes")
    restored = files(machine)
    assert {path: restored.get(path) for path in touched} == {path: before.get(path) for path in touched}
    _, failed = agent.ask(PROMPT, [Shell(WRONG), DONE])
    assert goals(project) == ["test", "verify", "verify", "test"]
    assert RIGHT not in failed.text
