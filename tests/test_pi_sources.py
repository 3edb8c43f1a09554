"""pi's and omp's sessions, from the disk to a lesson."""

import json
import shutil

import pytest

from support import pi_cursor_lines as t
from support.transcript_lines import jsonl


def write(path, *records):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(jsonl(*records))


def fix():
    return [
        t.pi_message("user", "Run the tests"),
        t.pi_call("bash", {"command": "npm test"}),
        t.pi_result('npm error Missing script: "test"\n\nCommand exited with code 1', True),
        t.pi_call("bash", {"command": "pnpm vitest run"}),
        t.pi_result("12 passed"),
    ]


def counts(machine, agent, **env):
    machine.run("collect", **env)
    found = machine.json("stats", "summary", **env)["agents"][agent]
    return [found[name] for name in ("sessions", "owner_prompts", "tool_calls", "failed_tool_calls")]


@pytest.mark.parametrize("agent", ["pi", "omp"])
def test_the_summary_equals_the_captured_truth(shared, machine, agent):
    sample = shared / "samples" / "captured" / agent
    shutil.copytree(sample / "home", machine.home, dirs_exist_ok=True, copy_function=shutil.copyfile)
    truth = json.loads((sample / "TRUTH.json").read_text())
    totals, inner = truth["totals"], [s for s in truth["sessions"] if s.get("subagent")]
    names = ("sessions", "owner_prompts", "tool_calls", "failed_tool_calls")
    assert counts(machine, agent) == [totals[name] for name in names]
    found = machine.json("stats", "summary")["agents"][agent]
    assert found["subagents"]["sessions"] == totals["subagent_files"]
    for name in names[2:]:
        assert found["subagents"][name] == sum(s[name] for s in inner)
    for name in ("input", "cache_read", "output"):
        assert found["tokens"][name] == totals["tokens"][name]
        assert (found["subagents"]["tokens"][name] or 0) == sum(s["tokens"][name] for s in inner)
    typed = sorted(text for s in truth["sessions"] for text in s["owner_prompt_texts"])
    assert sorted(text for (text,) in machine.rows("SELECT text FROM prompts")) == typed


@pytest.mark.parametrize("agent", ["pi", "omp"])
def test_every_public_session_is_read(shared, machine, agent):
    folder = machine.home / f".{agent}/agent/sessions"
    shutil.copytree(shared / "samples" / "public" / agent, folder, copy_function=shutil.copyfile)
    assert counts(machine, agent)[0] == len(list(folder.rglob("*.jsonl")))


@pytest.mark.parametrize("agent", ["pi", "omp"])
def test_a_command_fix_becomes_a_lesson(machine, agent):
    repo = machine.repository("shop", "https://github.com/acme/shop.git")
    for name in "abc":
        write(machine.home / f".{agent}/agent/sessions/x/{name}.jsonl", t.pi_header(name, repo), *fix())
    machine.run("run", "--since", "all")
    (lesson,) = machine.json("queue")
    assert "pnpm vitest run" in lesson["advice"]
    assert (lesson["project"], lesson["evidence"][0]["agent"]) == ("github.com/acme/shop", agent)


@pytest.mark.parametrize("variable", ["PI_CODING_AGENT_DIR", "PI_CODING_AGENT_SESSION_DIR"])
def test_a_shared_folder_is_told_apart_by_content(machine, variable):
    write(machine.home / "both/sessions/a.jsonl", t.pi_header("a"), *fix())
    write(machine.home / "both/sessions/b.jsonl", t.TITLE, t.pi_header("b"), *fix(), *fix())
    env = {variable: str(machine.home / "both")}
    assert (counts(machine, "pi", **env), counts(machine, "omp", **env)) == ([1, 1, 2, 1], [1, 2, 4, 2])


def test_every_other_folder_is_found(machine):
    for name, folder in enumerate([".omp/profiles/work/agent", ".other/agent", "data/omp"]):
        write(machine.home / folder / "sessions/s.jsonl", t.pi_header(str(name)), *fix())
    write(machine.home / ".pi/agent/settings.json", {"sessionDir": "~/kept"})
    write(machine.home / "kept/s.jsonl", t.pi_header("k"), *fix())
    env = {"PI_CONFIG_DIR": ".other", "XDG_DATA_HOME": str(machine.home / "data")}
    assert (counts(machine, "omp", **env)[0], counts(machine, "pi", **env)[0]) == (3, 1)


def test_a_new_title_doubles_nothing(machine):
    path, records = machine.home / ".omp/agent/sessions/x/s.jsonl", [t.pi_header("s"), *fix()]
    write(path, t.TITLE, *records)
    machine.run("collect")
    write(path, t.TITLE | {"title": "Renamed"}, *records, t.pi_message("user", "Thanks"))
    assert counts(machine, "omp") == [1, 2, 2, 1]


def test_an_upgrade_from_format_1_doubles_nothing(machine):
    path, records = machine.home / ".pi/agent/sessions/x/s.jsonl", fix()
    write(path, t.pi_header("s", version=1), *({k: v for k, v in r.items() if k != "id"} for r in records))
    assert counts(machine, "pi") == [1, 1, 2, 1]
    write(path, t.pi_header("s"), *records)
    assert counts(machine, "pi") == [1, 1, 2, 1]
    assert machine.json("stats", "summary")["agents"]["pi"]["tokens"]["input"] == 20
