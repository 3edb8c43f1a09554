"""The product against histories that others wrote. These skip where the samples are absent."""

import json
import shutil
import subprocess
import sys

import pytest

from measure import lesson_quality
from support.machine import Machine

pytestmark = pytest.mark.slow


def tokens_of(truth):
    """Each sample's truth uses its own agent's names."""
    if "cached_input_tokens" in truth:
        cached = truth["cached_input_tokens"]
        return [truth["input_tokens"] - cached, cached, 0, truth["output_tokens"]]
    names = ("input", "cache_read_input", "cache_creation_input", "output")
    return [truth[f"{name}_tokens"] for name in names]


@pytest.mark.parametrize(("sample", "agent"), [("claude", "claude-code"), ("codex", "codex")])
def test_the_summary_equals_the_captured_truth(shared, machine, sample, agent):
    shutil.copytree(
        shared / "samples" / "captured" / sample,
        machine.home,
        dirs_exist_ok=True,
        copy_function=shutil.copyfile,
    )
    truth = json.loads((machine.home / "TRUTH.json").read_text())["totals"]
    machine.run("collect")
    found = machine.json("stats", "summary")["agents"][agent]
    for name in ("sessions", "owner_prompts", "tool_calls", "failed_tool_calls", "denials"):
        assert found[name] == truth[name], name
    assert list(found["tokens"].values()) == tokens_of(truth["tokens"])
    inner = truth["in_subagents"]
    expected = [
        truth["subagents"],
        inner["tool_calls"],
        inner["failed_tool_calls"],
        tokens_of(inner["tokens"]),
    ]
    *counts, tokens = found["subagents"].values()
    assert [*counts, list(tokens.values())] == expected


def test_a_generated_history_is_counted_exactly_and_its_secrets_are_gone(shared, machine):
    generate = [sys.executable, shared / "tools" / "make_history.py", machine.home, "--megabytes", "40"]
    subprocess.run(generate, check=True, capture_output=True)
    truth = json.loads((machine.home / "truth.json").read_text())
    machine.run("run", "--since", "all")
    for agent, found in machine.json("stats", "summary")["agents"].items():
        expected, inner = truth["by_agent"][agent.removesuffix("-code")], found["subagents"]
        assert (found["sessions"], inner["sessions"]) == (expected["sessions"], expected["subagents"])
        assert found["owner_prompts"] == expected["owner_prompts"]
        assert found["tool_calls"] + inner["tool_calls"] == expected["tool_calls"]
        assert found["failed_tool_calls"] + inner["failed_tool_calls"] == expected["failed_calls"]
        for name, spent in found["tokens"].items():
            assert spent + inner["tokens"][name] == expected["tokens"][name.replace("write", "creation")]
    stored = machine.store_bytes()
    lines = [line for secret in truth["secrets"] for line in secret["value"].split("\n")]
    assert lines
    assert [line for line in lines if line.encode() in stored] == []


@pytest.mark.parametrize(
    ("sample", "folder"), [("claude-code", ".claude/projects"), ("codex", ".codex/sessions")]
)
def test_every_public_transcript_is_read(shared, machine, sample, folder):
    shutil.copytree(
        shared / "samples" / "public" / sample, machine.home / folder, copy_function=shutil.copyfile
    )
    collected = machine.json("run", "--since", "all")["collected"]
    assert (collected["read"], collected["problems"]) == (len(list(machine.home.rglob("*.jsonl"))), [])


def test_a_real_teams_lessons_are_found_and_reach_that_project_alone(shared, tmp_path):
    result = lesson_quality.measure(shared / "samples" / "team-history", tmp_path)
    assert result.score.top_matched >= 8
    assert result.score.high_matched >= 11
    machine, best = Machine(tmp_path), result.drafts[0]
    machine.run("accept", best["id"])
    assert best["advice"] in machine.context(machine.repository("ours", f"https://{best['project']}.git"))
    assert machine.context(machine.repository("theirs", "https://github.com/other/cli.git")) == ""
