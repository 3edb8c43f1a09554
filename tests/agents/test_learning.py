"""`learn` through the real CLIs: as its provider, and from inside a session, by the skill."""

import json
import re
from pathlib import Path

import pytest

from support.stories import claude_session, codex_session

from .dialects import Call
from .driver import Shell
from .test_delivery import set_up
from .test_one_shots import SECRET, assert_isolated

pytestmark = pytest.mark.only("claude-code", "codex")

RULE = "pull requests here are always opened as drafts"
ADVICE = "Open it as a draft."
ASKED, DONE = "Learn from our history", "One lesson waits for your verdict."
PRINT, HAND_IN = "rem-reflect learn --print --part", "rem-reflect learn --answer"
# What the owner would approve when asked. Codex's driver has no sandbox, so it asks nothing.
APPROVAL = {"claude-code": ["--allowedTools", "Bash(rem-reflect learn *)", "Write"], "codex": []}


def patch_call(path, text):
    patch = f"*** Begin Patch\n*** Add File: {path}\n+{text}\n*** End Patch"
    return Call("exec", f"text(await tools.apply_patch({json.dumps(patch)}));")


SAVE = {
    "claude-code": lambda path, text: Call("Write", {"file_path": path, "content": text}),
    "codex": patch_call,
}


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


def install(agent):
    (agent.programs / "rem-reflect").symlink_to(Path(agent.machine.programs, "rem-reflect"))
    # Codex starts a login shell, which resets PATH.
    agent.write(".bash_profile", f'PATH="{agent.programs}:$PATH"\n')
    set_up(agent)


def learned(machine):
    return [each for each in machine.json("queue", "--status", "all") if each["source"] == "learned"]


@pytest.mark.only("claude-code", "codex", "copilot")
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
    install(agent)
    skill = (machine.home / f".{agent.program}/skills/rem-reflect-learn/SKILL.md").read_text("utf-8")
    assert f"{PRINT} 1" in skill
    assert f"{HAND_IN} FILE" in skill
    answer_file = machine.folder / "tmp" / "answer.json"

    def read_on_or_answer(request):
        number, parts = map(int, re.findall(r"\[Part (\d+) of (\d+) ", shown(request))[-1])
        if number == parts:
            return SAVE[agent.name](str(answer_file), answer_to(request))
        return agent.shell_call(re.findall(r"read on: ([^\]]+)\]", shown(request))[-1])

    first_part = machine.run("learn", "--print", "--part", "1", cwd=project).stdout
    parts = int(re.search(r"Part 1 of (\d+)", first_part)[1])
    assert parts > 1
    script = [Shell(f"{PRINT} 1"), *[read_on_or_answer] * parts, Shell(f"{HAND_IN} {answer_file}"), DONE]
    requests = agent.ask(ASKED, script, *APPROVAL[agent.name])

    assert [each for each in prompts if each not in shown(requests[-2])] == []
    assert SECRET not in requests[-1].text
    [lesson] = learned(machine)
    assert (lesson["status"], lesson["sessions"]) == ("pending", 2)
    assert lesson["id"] in requests[-1].text
    assert set(machine.rows("SELECT purpose, destination FROM sends")) == {("learn", agent.name)}

    machine.run("run")
    assert [each["evidence"] for each in learned(machine)] == [lesson["evidence"]]
    assert "rem-reflect-learn" in requests[0].text, "the skill is not offered"


@pytest.mark.only("claude-code")
def test_the_history_is_not_printed_without_the_owners_approval(machine, agent, project):
    write_history(machine, project)
    install(agent)
    _, refused = agent.ask(ASKED, [Shell(f"{PRINT} 1"), DONE])
    assert "approval" in refused.text
    assert RULE not in refused.text
    assert machine.rows("SELECT 1 FROM sends") == []
