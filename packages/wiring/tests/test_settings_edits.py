import io
import json
import shlex

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from ruamel.yaml import YAML

from rem_reflect import wiring
from rem_reflect.wiring import Hook
from support.examples import examples

HOOK = Hook("/home/a b/bin/rem-reflect-hook")
GUARDED = Hook(HOOK.program, guards=True)
FILES = {
    name: file
    for name, agent in wiring.AGENTS.items()
    for file in agent.files
    if isinstance(file, wiring.SharedFile)
}


def put(agent, text, hook=HOOK):
    return wiring.installed(FILES[agent], text, hook).unwrap()


def cut(agent, text):
    return wiring.removed(FILES[agent], text).unwrap()


def loaded(text):
    return YAML(typ="safe", pure=True).load(text)


words = st.text("ab /\"'#:,{}é项", max_size=6)
values = st.recursive(
    st.none() | st.booleans() | st.integers(0, 9) | words,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(words, inner, max_size=2),
    max_leaves=4,
)
handlers = st.lists(st.fixed_dictionaries({"command": words}), min_size=1, max_size=2)
events = st.sampled_from(["Stop", "PreToolUse", "sessionStart", "pre_llm_call", "pre_tool_call", "Other"])
documents = st.fixed_dictionaries(
    {"version": st.just(1)},
    optional={
        "hooks": st.dictionaries(events, handlers | handlers.map(lambda h: [{"hooks": h}]), min_size=1),
        "permissions": st.just({"allow": ["Read"]}) | st.just({"deny": []}),
        "plugins": st.just({"allow": ["x"]}) | st.just({"entries": {"x": {}}}),
        "other": values,
    },
)
hooks = st.builds(
    Hook, words.map(lambda w: f"/{w.replace(chr(34), '')}/rem-reflect-hook"), st.booleans(), st.booleans()
)


def saved(draw, text):
    text = text.rstrip("\n") + draw(st.sampled_from(["", "\n"]))
    return draw(st.sampled_from(["", "\ufeff"])) + text.replace("\n", draw(st.sampled_from(["\n", "\r\n"])))


@st.composite
def settings_files(draw):
    agent, document = draw(st.sampled_from(sorted(FILES))), draw(documents)
    if agent == "hermes":
        yaml, stream = YAML(typ="safe", pure=True), io.StringIO()
        yaml.default_flow_style = draw(st.sampled_from([False, False, None, True]))
        yaml.indent(*draw(st.sampled_from([(2, 2, 0), (2, 4, 2), (4, 6, 4)])))
        yaml.dump(document, stream)
        text = stream.getvalue()
    else:
        text = json.dumps(document, indent=draw(st.sampled_from([None, 2, 4, "\t"])), ensure_ascii=False)
    if agent in ("hermes", "openclaw") and draw(st.booleans()):
        mark = "#" if agent == "hermes" else "//"
        text = f"{mark} top\n" + text.replace("1\n", f"1 {mark} one\n").replace("]\n", f"] {mark} list\n")
    return agent, saved(draw, text)


@settings(max_examples=examples(150))
@given(settings_files(), hooks, hooks)
def test_installing_twice_is_installing_once_and_removing_restores(file, hook, later):
    agent, before = file
    after = put(agent, before, hook)
    assert "rem-reflect" in after
    assert put(agent, after, hook) == after
    assert cut(agent, after) == before
    assert cut(agent, put(agent, after, later)) == before
    if "\r\n" in before:
        assert "\n" not in after.replace("\r\n", "")


@settings(max_examples=examples(60))
@given(st.sampled_from(sorted(FILES)), st.text('{}[]",:-#/*&! \nahoks1', max_size=30))
def test_any_text_is_edited_or_refused(agent, text):
    for candidate in (text, f"hooks: {text}", f'{{"hooks": {text}}}'):
        after = wiring.installed(FILES[agent], candidate, HOOK).value_or(None)
        assert after is None or put(agent, after) == after


def test_the_approved_commands_never_change():
    [group] = json.loads(put("codex", ""))["hooks"]["PostToolUse"]
    command = "'/home/a b/bin/rem-reflect-hook' tool-failed --agent codex 2>/dev/null || true"
    assert group == {"matcher": "Bash", "hooks": [{"type": "command", "command": command, "timeout": 10}]}
    [entry] = loaded(put("hermes", ""))["hooks"]["pre_llm_call"]
    assert entry["command"] == (
        """/bin/sh -c '[ ! -x "$0" ] || exec "$0" "$@"' """
        "'/home/a b/bin/rem-reflect-hook' prompt --agent hermes"
    )


def test_an_old_entry_is_corrected_where_it_stands_and_its_neighbours_stay():
    ours = {"type": "command", "command": "/old/rem-reflect-hook stop --agent codex", "timeout": 30}
    wrapper = {"type": "command", "command": "rem-reflect-hook stop --agent codex | tee log"}
    last = {"hooks": [{"command": "notify"}]}
    after = put("codex", json.dumps({"hooks": {"Stop": [{"hooks": [ours, wrapper]}, last]}}))
    [first, second] = json.loads(after)["hooks"]["Stop"]
    assert shlex.split(first["hooks"][0]["command"])[0] == HOOK.program
    assert (first["hooks"][0]["timeout"], first["hooks"][1], second) == (30, wrapper, last)
    assert json.loads(cut("codex", after)) == {"hooks": {"Stop": [{"hooks": [wrapper]}, last]}}


@pytest.mark.parametrize("agent", ["claude-code", "codex", "hermes"])
def test_the_before_tool_hook_comes_and_goes_with_guards(agent):
    plain = put(agent, "")
    assert "before-tool" not in plain
    assert "before-tool" in put(agent, plain, GUARDED)
    assert put(agent, put(agent, plain, GUARDED)) == plain


@pytest.mark.parametrize(
    ("agent", "text", "line"),
    [
        ("claude-code", '{\n"a": 1,\n}', 2),
        ("claude-code", '{\n\n"hooks": []}', 3),
        ("codex", '{"hooks": {\n"Stop": {}}}', 2),
        ("codex", "{\n// no\n}", 2),
        ("cursor", "[]", 1),
        ("openclaw", "{\na: 1\nb: 2}", 3),
        ("openclaw", "{a: 'open\n}", 1),
        ("hermes", "a: 1\n b: 2\n", 2),
        ("hermes", "a: 1\nhooks: yes\n", 2),
        ("hermes", "key: secret\nkey: secret\n", 2),
    ],
)
def test_a_refusal_names_the_line(agent, text, line):
    reason = wiring.installed(FILES[agent], text, HOOK).failure().reason
    assert reason.startswith(f"line {line}:")
    assert "secret" not in reason


def test_json5_keeps_its_style():
    before = "// mine\n{\n  plugins: {\n    allow: ['a',], /* few */\n  },\n  port: 0x10, // hex\n}\n"
    after = put("openclaw", before)
    assert "allow: ['a', \"rem-reflect\",], /* few */\n" in after
    assert cut("openclaw", after) == before


@pytest.mark.parametrize("text", ["{}", "{plugins: {allow: []}}"])
def test_an_allow_list_is_never_started(text):
    assert put("openclaw", text).count("rem-reflect") == 1


@pytest.mark.parametrize(
    "hooks", ["hooks: {} # none\n", "hooks:\n", "hooks: null\n", "hooks:\n  pre_llm_call: []\n"]
)
def test_empty_yaml_hooks_are_filled(hooks):
    after = put("hermes", f"# mine\n{hooks}# next\nmodel:   'm'\n")
    assert after.startswith("# mine\n")
    assert after.endswith("# next\nmodel:   'm'\n")
    assert len(loaded(after)["hooks"]["pre_llm_call"]) == 1


def test_our_yaml_entry_is_found_after_hermes_has_rewritten_the_file():
    yaml, stream = YAML(typ="safe", pure=True), io.StringIO()
    yaml.default_flow_style, yaml.width = False, 30
    yaml.dump(loaded(put("hermes", "model: m\n", GUARDED)), stream)
    assert put("hermes", stream.getvalue(), GUARDED) == stream.getvalue()
    assert cut("hermes", stream.getvalue()) == "model: m\n"


def test_yaml_hooks_shared_by_an_alias_are_refused():
    text = "base: &b\n  other: []\nhooks: *b\n"
    assert wiring.installed(FILES["hermes"], text, HOOK).value_or(None) is None


def test_windows_forms():
    hook = Hook("D:\\Проекты\\my app\\rem-reflect-hook.cmd", windows=True)
    quoted = '"D:/Проекты/my app/rem-reflect-hook.cmd"'
    [entry] = json.loads(put("cursor", "", hook))["hooks"]["sessionStart"]
    assert entry["command"] == f"cmd.exe /d /c if exist {quoted} {quoted} session-start --agent cursor"
    script = wiring.launcher("D:\\100%\\Я.exe", "D:\\s", windows=True, is_hook=True)
    assert "65001" in script
    assert script.endswith('if exist "D:\\100%%\\Я.exe" "D:\\100%%\\Я.exe" %*\r\nexit /b 0\r\n')


def test_approval_steps_end_once_taken():
    codex, hermes = wiring.AGENTS["codex"], wiring.AGENTS["hermes"]
    trust = "".join(
        f'[hooks.state."/h/hooks.json:{event}:0:0"]\ntrusted_hash = "x"\n'
        for event in ("session_start", "user_prompt_submit", "post_tool_use", "stop", "subagent_start")
    )
    texts = {"hooks.json": put("codex", "")}
    assert wiring.steps_left(codex, texts, HOOK)
    assert not wiring.steps_left(codex, texts | {"config.toml": trust}, HOOK)
    assert wiring.steps_left(codex, texts | {"config.toml": trust}, GUARDED)
    [entry] = loaded(put("hermes", ""))["hooks"]["pre_llm_call"]
    approved = {"shell-hooks-allowlist.json": json.dumps({"approvals": [entry | {"event": "pre_llm_call"}]})}
    assert not wiring.steps_left(hermes, approved, HOOK)
    assert wiring.steps_left(hermes, approved, GUARDED)


def test_hermes_is_asked_to_enable_the_plugin_until_the_owner_has_chosen():
    steps = wiring.AGENTS["hermes"].optional_steps
    for config in ("", "plugins: {enabled: [other]}", "plugins: {enabled: null}"):
        assert "hermes plugins enable rem-reflect" in steps({"config.yaml": config})[0]
    for choice in ("enabled", "disabled"):
        assert steps({"config.yaml": f"plugins: {{{choice}: [rem-reflect]}}"}) == []
