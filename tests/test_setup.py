"""`setup`, `uninstall` and their relatives, on scratch homes."""

import json
import os
import pty
import shlex
import shutil
import subprocess
import sys
import tomllib

import pytest

from support.machine import Machine
from support.stories import learned

SETTINGS = {
    ".claude/settings.json": '\ufeff{\r\n\t"env": {"KEY": "hush"},\r\n\t"hooks": { }\r\n}'.encode(),
    ".codex/hooks.json": b'{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "say done"}]}]}}\n',
    ".cursor/hooks.json": '{"version": 1}'.encode("utf-16"),
    ".hermes/config.yaml": b"# mine\nhooks: {}\nmodel:   m\n",
    ".hermes/profiles/work/SOUL.md": b"",
    ".openclaw/openclaw.json": b"{\n  // mine\n  plugins: {allow: ['a'],},\n}\n",
    ".pi/agent/auth.json": b"{}",
    ".omp/agent/config.yml": b"",
}


@pytest.fixture
def machine(tmp_path):
    """Its PATH holds no scheduler and no agent, and its home has a space and a quote in its name."""
    machine = Machine(tmp_path / "o'w ner")
    tools = tmp_path / "tools"
    tools.mkdir()
    (tools / "git").symlink_to(shutil.which("git"))
    machine.env["PATH"] = str(tools)
    for name, content in SETTINGS.items():
        (machine.home / name).parent.mkdir(parents=True, exist_ok=True)
        (machine.home / name).write_bytes(content)
    return machine


def setup(machine, *more, **options):
    return machine.run("setup", "--yes", "--no-schedule", *more, **options)


def tree(machine, *, store=False):
    return {
        path: (path.lstat().st_mode, path.is_file() and path.read_bytes())
        for path in machine.home.rglob("*")
        if store or ".sno" not in path.parts
    }


def claude(machine):
    return json.loads((machine.home / ".claude/settings.json").read_text("utf-8-sig"))


def states(machine):
    code = (
        "import json; from rem_reflect.cli import context; from rem_reflect.cli.setup import installers;"
        "print(json.dumps(installers.hook_states(context.Context())))"
    )
    return json.loads(subprocess.check_output([sys.executable, "-c", code], env=machine.env))


def model_calls(machine):
    return tomllib.loads((machine.store / "config.toml").read_text())["model_calls"]


def test_setup_is_made_once_and_uninstall_gives_back_every_byte(machine):
    before = tree(machine)
    assert set(states(machine).values()) == {"missing"}
    said = setup(machine).stdout
    assert all(words in said for words in ("/hooks", "approve", "not on PATH"))
    assert list(states(machine).values()) == ["installed"] * 7
    permitted = " ".join(claude(machine)["permissions"]["allow"])
    assert "Bash(rem-reflect lesson *) Bash(rem-reflect propose --queue *)" in permitted
    assert not any(word in permitted for word in ("accept", "reject", "answer", "trust", "undo", "propose *"))
    assert (
        '["rem-reflect", "propose", "--queue"]'
        in (machine.home / ".codex/rules/rem-reflect.rules").read_text()
    )
    assert "pre_llm_call" in (machine.home / ".hermes/profiles/work/config.yaml").read_text()
    assert (machine.home / ".codex/rules").stat().st_mode == (machine.home / ".codex").stat().st_mode
    backups = {path.read_bytes() for path in (machine.store / "backups").iterdir()}
    assert SETTINGS[".claude/settings.json"] in backups

    after = tree(machine, store=True)
    assert "Nothing to change" in machine.run("setup", "--no-schedule").stdout
    machine.run("setup", "--check", "--no-schedule")
    machine.run("uninstall", "--dry-run")
    machine.run("uninstall", code=1)
    assert tree(machine, store=True) == after

    machine.run("uninstall", "--yes")
    assert tree(machine) == before
    assert (machine.store / "reflect.db").exists()
    assert "Nothing to change" in machine.run("uninstall").stdout


def test_nothing_is_written_without_a_yes(machine):
    before = tree(machine, store=True)
    assert "--yes" in machine.run("setup", "--no-schedule", code=1).stderr
    machine.run("setup", "--check", "--no-schedule", code=1)
    shown = machine.run("setup", "--dry-run", "--no-schedule").stdout
    assert "session-start --agent claude-code" in shown
    assert "hush" not in shown
    printed = machine.run("install-hooks", "--print").stdout
    assert all(f"# {agent}: " in printed for agent in states(machine))
    assert tree(machine, store=True) == before


def test_installed_commands_deliver_and_outlive_the_program(machine):
    shop, lesson_id = learned(machine)
    machine.run("accept", lesson_id)
    setup(machine)
    prompt_hook = (machine.home / ".hermes/config.yaml").read_text().partition("pre_llm_call:")[2]
    hermes = prompt_hook.partition("command: ")[2].splitlines()[0]
    commands = [
        ["/bin/sh", "-c", claude(machine)["hooks"]["SessionStart"][0]["hooks"][0]["command"]],
        shlex.split(json.loads(hermes)),
    ]
    extra = {"is_first_turn": True, "user_message": "hello"}
    payload = json.dumps({"session_id": "new", "cwd": str(shop), "extra": extra})

    def answers():
        options = {"input": payload, "env": {"PATH": "/nowhere", "HOME": str(machine.home)}, "text": True}
        return [subprocess.check_output(command, **options) for command in commands]

    assert all(lesson_id in answer for answer in answers())
    launcher = machine.store / "bin" / "rem-reflect-hook"
    launcher.write_text(launcher.read_text().replace(str(machine.programs), "/gone"))
    assert answers() == ["", ""]
    assert states(machine)["codex"] == "outdated"
    entries = tree(machine)
    assert "Made 1 change." in setup(machine).stdout
    assert tree(machine) == entries
    launcher.unlink()
    assert answers() == ["", ""]


def test_a_guard_adds_its_hook_and_the_first_bytes_still_come_back(machine):
    _, lesson_id = learned(machine)
    before = tree(machine)
    setup(machine)
    assert "PreToolUse" not in claude(machine)["hooks"]
    machine.rows("UPDATE proposals SET guard = 1, status = 'accepted' WHERE id = ?", lesson_id)
    assert states(machine)["claude-code"] == "outdated"
    setup(machine)
    assert claude(machine)["hooks"]["PreToolUse"][0]["matcher"] == "Bash|PowerShell"
    machine.run("uninstall", "--yes")
    assert tree(machine) == before


@pytest.mark.parametrize("keeps_store", [True, False])
def test_uninstall_keeps_what_was_added_since(machine, keeps_store):
    setup(machine, "--agent", "claude")
    assert states(machine)["codex"] == "missing"
    settings, theirs = claude(machine), {"type": "command", "command": "other-tool"}
    settings["hooks"]["Stop"][0]["hooks"].append(theirs)
    (machine.home / ".claude/settings.json").write_text(json.dumps(settings, indent=2))
    if not keeps_store:
        shutil.rmtree(machine.store)
    machine.run("uninstall", "--yes")
    assert claude(machine) == {"env": {"KEY": "hush"}, "hooks": {"Stop": [{"hooks": [theirs]}]}}
    assert not (machine.home / ".claude/skills/rem-reflect").exists()


def test_uninstall_finds_a_folder_that_a_variable_named(machine):
    before = tree(machine)
    setup(machine, "--agent", "codex", CODEX_HOME=str(machine.home / "far" / "away"))
    assert (machine.home / "far/away/hooks.json").exists()
    machine.run("uninstall", "--yes")
    assert tree(machine) == before


def test_a_broken_file_is_refused_and_the_others_go_ahead(machine):
    broken = machine.home / ".claude/settings.json"
    broken.write_text('{\n  "model": "opus",\n}\n')
    assert "settings.json is left alone: line 2" in setup(machine, code=1).stderr
    assert broken.read_text() == '{\n  "model": "opus",\n}\n'
    assert (states(machine)["claude-code"], states(machine)["codex"]) == ("unreadable", "installed")


def test_a_link_is_written_through_unless_it_is_read_only(machine):
    link, real = machine.home / ".claude/settings.json", machine.home / "dotfiles.json"
    link.rename(real)
    link.symlink_to(real)
    real.chmod(0o444)
    refusal = setup(machine, "--agent", "claude", code=1).stderr
    assert "read-only" in refusal
    assert "session-start --agent claude-code" in refusal
    assert real.read_bytes() == SETTINGS[".claude/settings.json"]
    real.chmod(0o640)
    setup(machine, "--agent", "claude")
    assert (link.is_symlink(), real.stat().st_mode & 0o777) == (True, 0o640)
    assert "SessionStart" in claude(machine)["hooks"]


def test_the_original_programs_hooks_and_skill_stay_with_a_warning(machine):
    theirs = {"command": "sno rem-reflect recall --agent cursor"}
    hooks, skill = machine.home / ".cursor/hooks.json", machine.home / ".cursor/skills/rem-reflect/SKILL.md"
    hooks.write_text(json.dumps({"version": 1, "hooks": {"sessionStart": [theirs]}}))
    skill.parent.mkdir(parents=True)
    skill.write_text("theirs")
    before = tree(machine)
    assert "sno rem-reflect" in setup(machine, "--agent", "cursor").stdout
    assert json.loads(hooks.read_text())["hooks"]["sessionStart"][0] == theirs
    machine.run("uninstall", "--yes")
    assert tree(machine) == before


def test_yes_alone_means_no_model_calls_but_keeps_an_earlier_answer(machine):
    setup(machine)
    assert model_calls(machine) is False
    setup(machine, "--model-calls")
    setup(machine)
    assert model_calls(machine) is True


@pytest.mark.parametrize(("typed", "code"), [(b"y\n\ny\n", 0), (b"y\n\nn\n", 1)])
def test_a_terminal_is_asked(machine, typed, code):
    ours, theirs = pty.openpty()
    os.write(ours, typed)
    command = [machine.programs / "rem-reflect", "setup", "--no-schedule"]
    done = subprocess.run(command, stdin=theirs, env=machine.env, capture_output=True, timeout=120)
    os.close(ours)
    os.close(theirs)
    assert done.returncode == code
    assert model_calls(machine) is True if code == 0 else not machine.store.exists()


def test_recall_install_touches_only_cursors_hooks(machine):
    before = tree(machine)
    machine.run("recall", "install")
    assert [path for path, now in tree(machine).items() if before.get(path) != now] == [
        machine.home / ".cursor/hooks.json"
    ]
    assert states(machine)["cursor"] == "installed"
    assert all(word in machine.run("recall", "--help").stdout for word in ("--first-message", "install"))


def test_entries_merged_by_hand_count_as_installed(machine):
    printed = machine.run("install-hooks", "--print", "--agent", "codex").stdout
    (machine.home / ".codex/hooks.json").write_text(printed)
    assert states(machine)["codex"] == "installed"


HOST = """
const { default: loaded } = await import(process.argv[1]);
const [name, event, cwd] = JSON.parse(process.argv[2]), handlers = {};
(loaded.register ?? loaded)({ on: (name, handler) => (handlers[name] = handler) });
const sessionManager = { getBranch: () => [], getSessionId: () => "s" };
const ctx = { cwd, workspaceDir: cwd, sessionId: "s", sessionKey: "agent:main:main", sessionManager };
console.log(JSON.stringify((await handlers[name](event, ctx)) ?? null));
"""


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node")
@pytest.mark.parametrize(
    ("file", "event"),
    [
        (".pi/agent/extensions/rem-reflect.ts", "before_agent_start"),
        (".openclaw/extensions/rem-reflect/index.js", "before_prompt_build"),
    ],
)
def test_an_extension_delivers_and_is_harmless_without_the_program(machine, file, event):
    shop, lesson_id = learned(machine)
    machine.run("accept", lesson_id)
    setup(machine)
    module = shutil.copy(machine.home / file, machine.folder / "extension.mjs")
    call = json.dumps([event, {"prompt": "hello"}, str(shop)])
    command = [shutil.which("node"), "--input-type=module", "-e", HOST, module, call]
    assert lesson_id in subprocess.check_output(command, env=machine.env, text=True)
    shutil.rmtree(machine.store / "bin")
    assert subprocess.check_output(command, env=machine.env, text=True) == "null\n"


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node")
def test_extensions_pass_on_blocks_and_lessons_for_failures(machine):
    shop, lesson_id = learned(machine)
    machine.rows("UPDATE proposals SET guard = 1, status = 'accepted' WHERE id = ?", lesson_id)
    setup(machine)
    # Stands in for the hook, and answers with its event.
    echo = """#!/bin/sh\nprintf '{"block": "%s", "context": "%s"}' "$1" "$1"\n"""
    (machine.store / "bin" / "rem-reflect-hook").write_text(echo)

    def answer(file, name, event):
        module = shutil.copy(machine.home / file, machine.folder / "extension.mjs")
        call = json.dumps([name, event, str(shop)])
        command = [shutil.which("node"), "--input-type=module", "-e", HOST, module, call]
        return json.loads(subprocess.check_output(command, env=machine.env))

    pi, openclaw = ".pi/agent/extensions/rem-reflect.ts", ".openclaw/extensions/rem-reflect/index.js"
    bash = {"toolName": "bash", "input": {"command": "x"}, "content": [{"type": "text", "text": "no"}]}
    assert answer(pi, "tool_call", bash) == {"block": True, "reason": "before-tool"}
    assert answer(pi, "tool_result", bash) is None
    failed = answer(pi, "tool_result", bash | {"isError": True})
    assert [block["text"] for block in failed["content"]] == ["no", "tool-failed"]
    run = {"toolName": "exec", "params": {"command": "x", "workdir": "src"}}
    assert answer(openclaw, "before_tool_call", run) == {"block": True, "blockReason": "before-tool"}
