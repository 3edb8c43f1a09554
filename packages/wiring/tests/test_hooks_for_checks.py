import json

import pytest
from msgspec.structs import replace

from rem_reflect import wiring
from rem_reflect.wiring import Hook

HOOK = Hook("/home/a b/bin/rem-reflect-hook")
EDITS = "Write|Edit|MultiEdit|NotebookEdit"


def needing(*needs):
    return replace(HOOK, checks=frozenset({"commands", *needs}))


def put(agent, text, hook):
    return wiring.installed(wiring.AGENTS[agent].files[0], text, hook).unwrap()


def cut(agent, text):
    return wiring.removed(wiring.AGENTS[agent].files[0], text).unwrap()


def matchers(text):
    hooks = json.loads(text)["hooks"]
    return [
        [group.get("matcher") for group in hooks.get(event, [])] for event in ("PreToolUse", "PostToolUse")
    ]


@pytest.mark.parametrize(
    ("agent", "hook", "before", "after"),
    [
        ("claude-code", HOOK, [], []),
        ("claude-code", needing(), ["Bash|PowerShell"], []),
        ("claude-code", needing("edits"), [f"Bash|PowerShell|{EDITS}"], []),
        ("claude-code", needing("skills", "results"), ["Bash|PowerShell|Skill"], ["Bash|PowerShell|Skill"]),
        ("codex", HOOK, [], ["Bash"]),
        ("codex", needing("skills", "results"), ["Bash"], ["Bash"]),
        ("codex", needing("edits"), ["Bash|apply_patch"], ["Bash"]),
        ("codex", needing("edits", "results"), ["Bash|apply_patch"], ["Bash|apply_patch"]),
    ],
)
def test_only_the_tools_that_checks_need_are_hooked(agent, hook, before, after):
    fresh = put(agent, "{}\n", hook)
    assert matchers(fresh) == [before, after]
    assert put(agent, put(agent, "{}\n", HOOK), hook).count("rem-reflect") == fresh.count("rem-reflect")
    assert cut(agent, fresh) == "{}\n"


def with_group(**group):
    return json.dumps({"hooks": {"PreToolUse": [group]}})


OURS = {"type": "command", "command": "/old/rem-reflect-hook before-tool --agent codex", "timeout": 30}


@pytest.mark.parametrize(
    ("matcher", "widened"),
    [("Bash", "Bash|apply_patch"), ("^Bash$|mine", "^Bash$|mine|apply_patch"), ("*", "*"), (".*", ".*")],
)
def test_a_matcher_gains_only_what_it_lacks(matcher, widened):
    after = put("codex", with_group(matcher=matcher, hooks=[OURS]), needing("edits"))
    [group] = json.loads(after)["hooks"]["PreToolUse"]
    assert (group["matcher"], group["hooks"][0]["timeout"]) == (widened, 30)
    assert put("codex", after, needing()) == after


def test_the_owners_handler_beside_ours_keeps_its_matcher():
    theirs = {"type": "command", "command": "audit"}
    after = put("codex", with_group(matcher="Bash", hooks=[theirs, OURS]), needing("edits"))
    first, second = json.loads(after)["hooks"]["PreToolUse"]
    assert (first, second["matcher"]) == ({"matcher": "Bash", "hooks": [theirs]}, "Bash|apply_patch")


def test_without_git_bash_claude_code_starts_the_hook_with_no_shell():
    with_bash = Hook("C:\\Users\\a b\\bin\\rem-reflect-hook.cmd", windows=True)
    without = replace(with_bash, posix_shell=False)
    earlier = put("claude-code", "{}\n", with_bash)
    text = put("claude-code", earlier, without)
    [[handler]] = [group["hooks"] for group in json.loads(text)["hooks"]["Stop"]]
    started = ["cmd.exe", "/d", "/c", "if", "exist", without.program, without.program, "stop"]
    assert [handler["command"], *handler["args"]] == [*started, "--agent", "claude-code"]
    assert "PowerShell(rem-reflect lesson *)" in json.loads(text)["permissions"]["allow"]
    assert put("claude-code", text, without) == text
    assert put("claude-code", text, with_bash) == earlier
    assert cut("claude-code", text) == "{}\n"
