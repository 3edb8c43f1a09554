"""`learn` through the real CLIs: as its provider, and from inside a session, by the skill."""

import json
import re

import pytest

from support.stories import claude_session, codex_session

from .driver import Shell
from .test_one_shots import SECRET, assert_isolated

pytestmark = pytest.mark.only("claude-code", "codex")

RULE = "pull requests here are always opened as drafts"
ADVICE = "Open it as a draft."
ASKED, DONE = "Learn from our history", "One lesson waits for your verdict."
PRINT = "rem-reflect learn --print --part"
# What the owner would approve when asked. Codex's driver has no sandbox, so it asks nothing.
APPROVAL = {"claude-code": ["--allowedTools", "Bash(rem-reflect learn *)"], "codex": []}


def write_history(machine, project):
    claude_session(machine.home, project, (f"Open the PR. My token is {SECRET}", f"No, {RULE}."))
    codex_session(machine.home, project, ("Ship the fix", f"Again: {RULE}!"))


def write_long_history(machine, project):
    """Returns the prompts, which are more than an agent takes from one command."""
    prompts = [f"Move shelf {n} to aisle {n * 7}, and recount its {n * 13} boxes of tea." for n in range(600)]
    for start in range(0, len(prompts), 60):
        claude_session(machine.home, project, prompts[start : start + 60])
    write_history(machine, project)
    return prompts


def shown(request):
    """The request's text. Codex wraps a command's output in JSON."""
    return request.text.replace("\\n", "\n")


def answer_to(request):
    """What a model would answer, from nothing but what it was shown."""
    text = shown(request)
    tags = [re.findall(r"\bP\d+\b", before)[-1] for before in text.split(RULE)[:-1]]
    evidence = [{"tag": tag, "quote": RULE} for tag in tags]
    lesson = {"trigger": "opening a pull request", "advice": ADVICE, "evidence": evidence}
    return json.dumps({"dossier": re.findall(r"\bD-[0-9a-f]{6,}", text)[-1], "lessons": [lesson]})


def learned(machine):
    return [each for each in machine.json("queue", "--status", "all") if each["source"] == "learned"]


def test_as_a_provider_it_reads_both_agents_history_once(machine, model, agent, project):
    write_history(machine, project)
    machine.configure("use_api_keys = true")
    model.script.append(answer_to)

    assert ADVICE in machine.run("learn", "--provider", agent.name, "--yes", cwd=project).stdout
    [request] = model.requests
    assert_isolated(request)
    [lesson] = learned(machine)
    assert (lesson["status"], lesson["sessions"]) == ("pending", 2)
    assert machine.rows("SELECT purpose, destination FROM sends") == [("learn", agent.name)]

    machine.run("learn", "--provider", agent.name, "--yes", cwd=project)
    assert len(model.requests) == 1


def test_by_the_skill_it_reads_every_part_and_hands_in_its_answer(machine, model, agent, project):
    prompts = write_long_history(machine, project)
    machine.run("setup", "--yes", "--no-schedule")
    agent.approve()
    skill = next(machine.home.glob(f".{agent.program}/skills/rem-reflect/SKILL.md")).read_text("utf-8")
    assert f"{PRINT} 1" in skill
    [hand_in] = re.findall(r"^ *(rem-reflect learn --answer .*)$", skill, re.MULTILINE)

    def follow_the_last_line(request):
        number, parts = map(int, re.findall(r"\[Part (\d+) of (\d+) ", shown(request))[-1])
        if number == parts:
            return agent.shell_call(f"{hand_in}\n{answer_to(request)}\nANSWER")
        return agent.shell_call(re.findall(r"read on: ([^\]]+)\]", shown(request))[-1])

    first_part = machine.run("learn", "--print", "--part", "1", cwd=project).stdout
    parts = int(re.search(r"Part 1 of (\d+)", first_part)[1])
    assert parts > 1
    script = [Shell(f"{PRINT} 1"), *[follow_the_last_line] * parts, DONE]
    requests = agent.ask(ASKED, script, *APPROVAL[agent.name])

    assert "learn from" in requests[0].text.replace(ASKED, ""), "the skill is not offered"
    assert [each for each in prompts if each not in shown(requests[-2])] == []
    assert SECRET not in requests[-1].text
    [lesson] = learned(machine)
    assert (lesson["status"], lesson["sessions"]) == ("pending", 2)
    assert lesson["id"] in requests[-1].text
    assert set(machine.rows("SELECT purpose, destination FROM sends")) == {("learn", agent.name)}

    machine.run("run")
    assert [each["evidence"] for each in learned(machine)] == [lesson["evidence"]]


@pytest.mark.only("claude-code")
def test_the_history_is_not_printed_without_the_owners_approval(machine, agent, project):
    write_history(machine, project)
    machine.run("setup", "--yes", "--no-schedule")
    _, refused = agent.ask(ASKED, [Shell(f"{PRINT} 1"), DONE])
    assert "approval" in refused.text
    assert RULE not in refused.text
    assert machine.rows("SELECT 1 FROM sends") == []
