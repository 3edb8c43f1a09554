"""Past a limit the refusal is clear, under a 512 MB memory cap; and input as people really have it."""

import json
import resource
import subprocess

import pytest

from support import transcript_lines as lines
from support.machine import Machine
from support.stories import claude_session, codex_session

MB = 1 << 20
pytestmark = pytest.mark.slow


@pytest.fixture
def machine(tmp_path):
    return Machine(tmp_path, real_processes=True)


def capped(machine, *arguments, program="rem-reflect", stdin=b""):
    done = subprocess.run(
        [machine.programs / program, *arguments],
        env=machine.env,
        input=stdin,
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (512 * MB, 512 * MB)),
    )
    assert b"Traceback" not in done.stderr, done.stderr[-2000:]
    return done


def between_two_turns(machine, *chunks):
    path = claude_session(machine.home, "/srv/shop", name="s")
    with path.open("ab") as file:
        file.writelines(chunks)
    claude_session(machine.home, "/srv/shop", name="s")
    return path


@pytest.mark.parametrize(
    "chunks",
    [
        lambda: [b'{"type": "user", "message": "', *[b"x" * MB] * 600, b'"}\n'],
        lambda: [b'{"type": "user", "message": ', b"[" * 200_000, b"]" * 200_000, b"}\n"],
    ],
    ids=["long", "deep"],
)
def test_a_line_past_a_limit_is_named_and_costs_only_itself(machine, chunks):
    path = between_two_turns(machine, *chunks())
    said = capped(machine, "run").stdout.decode()
    path.unlink()
    assert f"Skipped 1 bad line in {path} (not JSON, or past a limit)" in said
    assert machine.rows("SELECT line FROM prompts") == [(1,), (7,)]


@pytest.mark.parametrize("kind", ["prompt", "failure"])
def test_the_longest_line_that_is_allowed_is_read_and_cut(machine, kind):
    text = (
        "🙂 " + "some words, a path/to/file.py and key=value\n" * 700_000 + "password=Zx81hunter2Qp the end"
    )
    records = [lines.claude_call("c", "Bash", {"command": "make"}), lines.claude_result("c", text, True)]
    path = between_two_turns(
        machine, lines.jsonl(*([lines.claude_user(text)] if kind == "prompt" else records))
    )
    assert 30 * MB < path.stat().st_size < 32 * MB
    assert capped(machine, "run", "--since", "all").returncode == 0
    path.unlink()
    assert b"the end" in machine.store_bytes()
    assert b"hunter2" not in machine.store_bytes()


@pytest.mark.parametrize(
    "stdin", [b'{"prompt": "' + b"x" * 40 * MB + b'"}', b"[" * 200_000], ids=["long", "deep"]
)
def test_hook_input_past_a_limit_gets_no_answer_and_a_reason(machine, stdin):
    done = capped(machine, "prompt", "--agent", "codex", program="rem-reflect-hook", stdin=stdin)
    assert (done.returncode, done.stdout, bool(done.stderr)) == (0, b"", True)


@pytest.mark.parametrize("command", [["memory", "remember", "-"], ["propose", "--title", "t", "--text", "-"]])
def test_a_text_past_its_limit_is_refused(machine, command):
    done = capped(machine, *command, stdin=b"word " * 4 * MB)
    assert (done.returncode, b"characters" in done.stderr) == (1, True)


RESAVED = {
    "bom": lambda content: b"\xef\xbb\xbf" + content,
    "crlf and blank lines": lambda content: content.replace(b"\n", b"\r\n\r\n"),
    "invalid utf-8": lambda content: content.replace(b"Run the", b"Run \xff the"),
    "lone surrogate": lambda content: content.replace(b"Run the", b"Run \\ud83d the"),
    "capital types": lambda content: content.replace(b'{"type": "user"', b'{"type": "User"'),
}


@pytest.mark.parametrize("resave", RESAVED.values(), ids=RESAVED)
def test_a_resaved_transcript_in_an_odd_folder_gives_the_same_lesson(tmp_path, resave):
    machine = Machine(tmp_path / "Мой дом 家", real_processes=True)
    for write in (claude_session, codex_session):
        path = write(machine.home, "D:\\Проекты\\my app_v2", at=1_772_359_200)
        path.write_bytes(resave(path.read_bytes()))
    result = json.loads(machine.run("run", "--now", "2026-03-02", "--json", PYTHONIOENCODING="cp1252").stdout)
    assert ([each["sessions"] for each in result["proposals"]], result["collected"]["bad_lines"]) == ([2], {})
    assert machine.rows("SELECT DISTINCT cwd FROM sessions") == [("D:\\Проекты\\my app_v2",)]


def test_the_lines_of_a_utf16_transcript_are_reported_as_unreadable(machine):
    path = claude_session(machine.home, "/srv/shop")
    text = path.read_text()
    path.write_bytes(text.encode("utf-16"))
    assert machine.json("run")["collected"]["bad_lines"] == {str(path): text.count("\n")}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_settings_and_configs_as_windows_saves_them(machine, encoding):
    machine.run("slot", "append", "persona", "Be brief.")
    (machine.store / "config.toml").write_bytes("# café\r\n\r\nslots = true\r\n".encode(encoding))
    (machine.home / ".semimem.toml").write_bytes('[targets.a]\r\nwriter = "agent"\r\n'.encode(encoding))
    assert machine.json("config", "slots")["value"] is True
    assert "Be brief." in machine.context(machine.home)
    assert machine.json("queue", "targets")[0]["name"] == "a"


def test_an_argument_that_is_not_utf_8_is_no_crash(machine):
    odd = "caf\udce9 au lait"
    machine.run("memory", "remember", odd)
    offer = machine.json("propose", "--title", odd, "--text", odd, "--session", odd, "--evidence", odd)["id"]
    machine.run("accept", offer, "--text", f"{odd}!")
    for arguments in (["memory", "recall"], ["slot", "append", "guidance"], ["purge", "--dry-run", "--text"]):
        machine.run(*arguments, odd)
    for arguments in (
        ["show"],
        ["purge", "--session"],
        ["stats", "tools", "--project"],
        ["config", "language"],
    ):
        assert machine.run(*arguments, odd, code=None).returncode in (0, 1, 2)
