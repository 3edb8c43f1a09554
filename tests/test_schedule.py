import os
import plistlib
import shutil
import subprocess
import sys

import pytest

from rem_reflect import wiring
from rem_reflect.cli.context import Context
from rem_reflect.cli.models import providers
from rem_reflect.cli.setup.schedulers import launchd, network
from support.machine import Machine
from support.model_stand_ins import stand_in

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="setup chooses systemd or cron only on Linux"),
]

AWKWARD = "it's 100%h $HOME 学习"
THEIRS = b"# caf\xe9\n0 1 * * * backup\n"


def units(machine):
    return sorted((machine.home / ".config/systemd/user").glob("*"))


def take_down(machine, *names):
    for name in names:
        (machine.schedulers / f"{name}.down").touch()


def schedule(machine):
    return machine.json("status", code=None)["schedule"]


def test_a_systemd_timer_is_armed_once_repaired_and_removed(machine):
    machine.run("setup", "--dry-run")
    assert (units(machine), schedule(machine)) == ([], None)
    machine.run("setup", "--yes")
    assert schedule(machine) == "systemd"
    machine.run("setup", "--yes", PATH="/elsewhere:" + machine.env["PATH"])
    assert (machine.schedulers / "calls").read_text().count("daemon-reload") == 1
    (machine.schedulers / "rem-reflect.timer.active").unlink()
    assert schedule(machine) is None
    machine.run("setup", "--yes")
    assert schedule(machine) == "systemd"
    machine.run("uninstall", "--yes")
    assert (units(machine), schedule(machine)) == ([], None)


def test_the_job_finds_the_agents_and_holds_no_secret(machine):
    tools = machine.home / "tools"
    tools.mkdir()
    (tools / "sno").touch(0o755)
    machine.run("setup", "--yes", PATH=f"{tools}:/usr/bin", CODEX_HOME="work", OPENAI_API_KEY="hush")
    service = units(machine)[0].read_text()
    assert f'"CODEX_HOME={machine.home}/work"' in service
    assert f'"PATH={tools}:' in service
    assert "hush" not in service


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="systemd is not installed")
def test_systemd_accepts_the_units(tmp_path):
    texts = wiring.systemd_units(wiring.Job((f"/{AWKWARD}/%z",), {"STORE": f'/{AWKWARD}%z"\\'}))
    files = [tmp_path / "job.service", tmp_path / "job.timer"]
    for path, text in zip(files, texts, strict=True):
        path.write_text(text, "utf-8")
    done = subprocess.run(["systemd-analyze", "verify", *files], capture_output=True, text=True)
    assert (done.returncode, [line for line in done.stderr.splitlines() if "job." in line]) == (0, [])


def test_the_cron_line_starts_a_run_and_the_owners_lines_stay(tmp_path):
    machine = Machine(tmp_path)
    machine.store = machine.home / AWKWARD
    machine.env["REM_REFLECT_STORE"] = str(machine.store)
    take_down(machine, "systemctl")
    table = machine.schedulers / "table"
    table.write_bytes(THEIRS)
    machine.run("setup", "--yes")
    machine.run("setup", "--yes")
    assert (machine.schedulers / "calls").read_text().count("crontab -\n") == 1
    assert schedule(machine) == "cron"
    command = table.read_bytes().removeprefix(THEIRS).split(b" ", 5)[5].replace(b"\\%", b"%")
    subprocess.run([b"/bin/sh", b"-c", command], env={"HOME": str(machine.home)}, check=True)
    assert machine.rows('SELECT "trigger", status FROM runs') == [("timer", "success")]
    machine.run("uninstall", "--yes")
    assert table.read_bytes() == THEIRS


def test_systemd_takes_over_from_cron(machine):
    take_down(machine, "systemctl")
    machine.run("setup", "--yes")
    (machine.schedulers / "systemctl.down").unlink()
    machine.run("setup", "--yes")
    assert (schedule(machine), (machine.schedulers / "table").read_text()) == ("systemd", "")


def test_without_a_scheduler_setup_gives_the_manual_way(machine):
    take_down(machine, "systemctl", "crontab")
    assert "run --trigger timer" in machine.run("setup", "--yes").stdout
    assert "crontab -\n" not in (machine.schedulers / "calls").read_text()


def test_the_original_timer_is_named_and_left_on(machine):
    original = machine.schedulers / "sno-rem-reflect.timer.active"
    original.touch()
    assert "disable --now sno-rem-reflect.timer" in machine.run("setup", "--yes").stdout
    machine.run("uninstall", "--yes")
    assert original.exists()


def test_a_line_break_in_a_path_is_refused(machine):
    done = machine.run("setup", "--yes", code=1, CODEX_HOME="/a\nb")
    assert "a scheduler cannot take" in done.stdout + done.stderr
    assert units(machine) == []


def test_a_run_is_due_until_a_timer_run_succeeds_on_the_local_day(machine):
    def ran(at):
        result = machine.json("run", "--trigger", "timer", "--if-due", "--now", at, TZ="JST-9")
        return result != {"status": "not-due"}

    machine.run("run", "--now", "2026-03-01T13:00:00Z")
    assert [ran(f"2026-03-01T{hour}:10:00Z") for hour in (13, 14, 15)] == [True, False, True]
    machine.rows("UPDATE runs SET status = 'failed'")
    assert ran("2026-03-01T16:10:00Z")


def test_a_launchd_agent_is_loaded_once_replaced_and_removed(machine, monkeypatch):
    monkeypatch.setattr(os, "environ", machine.env)
    context, moved = Context(), wiring.Job(("/new",), {})
    launchd.arm(context, wiring.Job(("/old",), {})).apply()
    launchd.arm(context, moved).apply()
    (file,) = (machine.home / "Library/LaunchAgents").iterdir()
    assert plistlib.loads(file.read_bytes())["ProgramArguments"][0] == "/new"
    assert (launchd.armed(), launchd.arm(context, moved)) == (True, None)
    launchd.disarm(context).apply()
    assert (launchd.armed(), file.exists()) == (False, False)


@pytest.mark.parametrize("down", [(), ("systemctl",), ("systemctl", "crontab")])
def test_the_job_keeps_its_route_and_only_the_owner_can_read_it(machine, monkeypatch, down):
    take_down(machine, *down)
    shell = {"https_proxy": "http://me:hush@localhost:9", "ANTHROPIC_BASE_URL": "http://localhost:8"}
    assert "hush" not in machine.run("setup", "--dry-run", **shell).stdout
    machine.run("setup", "--yes", SSL_CERT_FILE="ca.pem", **shell)
    machine.run("setup", "--check", SSL_CERT_FILE="ca.pem", **shell)
    [file] = [
        path for path in machine.folder.rglob("*") if path.is_file() and b"me:hush" in path.read_bytes()
    ]
    assert file.stat().st_mode & 0o777 == 0o600
    cli = stand_in(machine, "claude-code", ["Because."])
    with monkeypatch.context() as night:
        night.setattr(os, "environ", dict(machine.env))
        network.load(Context())
        providers.call(Context(), "claude-code", "", "Why?").unwrap()
    assert (shell | {"SSL_CERT_FILE": str(machine.home / "ca.pem")}).items() <= cli.calls[0]["env"].items()
    machine.run("uninstall", "--yes")
    assert not file.exists()


def test_the_job_makes_no_call_to_a_gateway_whose_key_it_lacks(machine, monkeypatch):
    cli = stand_in(machine, "claude-code", ["Because."])
    machine.configure("use_api_keys = true")
    machine.run("setup", "--yes", ANTHROPIC_BASE_URL="http://localhost:8", ANTHROPIC_AUTH_TOKEN="hush")
    assert "hush" not in (machine.store / "daily-run-network.json").read_text()
    monkeypatch.setattr(os, "environ", dict(machine.env))
    network.load(Context())
    outage = providers.call(Context(), "claude-code", "", "Why?").failure()
    assert "the daily run gets no ANTHROPIC_AUTH_TOKEN" in outage.reason
    assert cli.calls == []


def test_a_damaged_route_stops_a_timer_run_until_setup_mends_it(machine):
    machine.run("setup", "--yes", NO_PROXY="localhost")
    (machine.store / "daily-run-network.json").write_text("{")
    assert "rem-reflect setup" in machine.run("run", "--trigger", "timer", code=1).stderr
    machine.run("setup", "--yes", NO_PROXY="localhost")
    machine.run("run", "--trigger", "timer")


def test_status_tells_of_a_job_that_was_set_up_without_the_proxy(machine):
    proxy = {"HTTPS_PROXY": "http://localhost:9"}
    machine.run("setup", "--yes")
    machine.run("run")
    assert machine.json("status", code=1, **proxy)["problems"] == [
        "The daily run lacks this shell's HTTPS_PROXY. Run `rem-reflect setup`."
    ]
    machine.run("setup", "--check", code=1, **proxy)
    machine.run("setup", "--yes", **proxy)
    assert machine.json("status", **proxy)["problems"] == []
