import json

from rem_reflect import wiring


def test_codex_is_not_asked_to_trust_again_a_hook_that_stays_as_it_is():
    handler = {"type": "command", "command": "/bin/rem-reflect-hook before-tool --agent codex"}
    texts = {
        "hooks.json": json.dumps({"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [handler]}]}}),
        "config.toml": '[hooks.state."/hooks.json:pre_tool_use:0:0"]\ntrusted_hash = "sha256:0"\n',
    }

    def steps(texts, is_installed):
        hook = wiring.Hook("/bin/rem-reflect-hook", guards=True, is_installed=is_installed)
        return wiring.steps_left(wiring.AGENTS["codex"], texts, hook)

    assert steps(texts, is_installed=True) == []
    assert steps(texts, is_installed=False)
    assert steps(texts | {"config.toml": ""}, is_installed=True)
