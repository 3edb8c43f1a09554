"""Real agents' files, against counts that were made without this package."""

import json
import subprocess
import sys

import pytest

from rem_reflect.transcripts import Prompt, SessionInfo, SkillLoad, ToolCall, ToolResult, read
from support.transcript_tally import kept, read_files, tally

AGENTS = [("claude", "claude-code", ".claude/projects"), ("codex", "codex", ".codex/sessions")]


def expected(truth):
    tokens = truth["tokens"]
    return {
        "prompts": truth.get("owner_prompts", 0),
        "responses": truth["model_responses"],
        "calls": truth["tool_calls"],
        "failed": truth["failed_tool_calls"],
        "blocked": truth["hook_blocked_calls"],
        "interrupted": truth["interrupted_calls"],
        **{denier.replace("_", "-"): count for denier, count in truth["denials_by"].items()},
        "input": tokens["input_tokens"] - tokens.get("cached_input_tokens", 0),
        "cache_read": tokens.get("cache_read_input_tokens", tokens.get("cached_input_tokens")),
        "cache_write": tokens.get("cache_creation_input_tokens", 0),
        "output": tokens["output_tokens"],
    }


def assert_counts(counts, wanted):
    assert {name: counts[name] for name in wanted} == wanted


@pytest.mark.parametrize(("agent", "format", "folder"), AGENTS)
def test_captured_sessions_match_their_script(shared, agent, format, folder):
    home = shared / "samples/captured" / agent
    truth = json.loads((home / "TRUTH.json").read_text())
    events = read_files(format, (home / folder).rglob("*.jsonl"))
    sessions = {info.session: info for info in kept(events, SessionInfo)}
    assert len(sessions) == truth["totals"]["sessions"] + truth["totals"]["subagents"]
    for session in truth["sessions"]:
        name, info = session["id"], sessions[session["id"]]
        assert (info.cwd, info.version) == (session["cwd"], session["version"])
        assert info.automated != session["interactive"]
        assert [p.text for p in kept(events, Prompt) if p.session == name] == session["owner_prompt_texts"]
        assert [s.name for s in kept(events, SkillLoad) if s.session == name] == session["skills_loaded"]
        assert_counts(tally(events, {name}), expected(session))
        if "in_subagents" in session:
            children = {s.session for s in sessions.values() if s.subagent and s.parent == name}
            assert_counts(tally(events, children), expected(session["in_subagents"]))


def test_generated_history_matches_its_truth(shared, tmp_path):
    tool = [sys.executable, shared / "tools/make_history.py", tmp_path, "--megabytes", "12"]
    subprocess.run(tool, check=True, capture_output=True)
    truths = json.loads((tmp_path / "truth.json").read_text())["by_agent"]
    for agent, format, folder in AGENTS:
        events, truth = read_files(format, (tmp_path / folder).rglob("*.jsonl")), truths[agent]
        sessions = kept(events, SessionInfo)
        assert sum(not s.subagent for s in sessions) == truth["sessions"]
        assert sum(s.subagent for s in sessions) == truth["subagents"]
        wanted = {"prompts": truth["owner_prompts"], "calls": truth["tool_calls"], **truth["tokens"]}
        wanted["failed"], wanted["cache_write"] = truth["failed_calls"], wanted.pop("cache_creation")
        assert_counts(tally(events, {s.session for s in sessions}), wanted)


@pytest.mark.parametrize("format", ["claude-code", "codex"])
def test_public_transcripts_are_read_to_the_end(shared, format):
    calls = answered = 0
    for path in (shared / "samples/public" / format).rglob("*.jsonl"):
        data = path.read_bytes()
        reading = read(format, data, name=path.stem)
        assert reading.state.offset == len(data), path.name
        keys = {call.key for call in kept(reading.events, ToolCall)}
        calls += len(keys)
        answered += len(keys & {result.key for result in kept(reading.events, ToolResult)})
    assert answered > 0.97 * calls > 0
