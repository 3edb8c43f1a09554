"""A scratch home, and the real programs run in it with nothing of this machine's environment."""

import json
import os
import sqlite3
import subprocess
import sysconfig
from contextlib import closing
from pathlib import Path

from . import fork_server, stand_in_schedulers

PROGRAMS = Path(sysconfig.get_path("scripts"))


class Machine:
    def __init__(self, folder, programs=PROGRAMS, real_processes=False):
        """Commands are forked for speed. Pass `real_processes`, or set it later, to test how a process starts."""
        self.folder, self.programs = folder, programs
        self.real_processes = real_processes or bool(os.environ.get("REM_REFLECT_REAL_PROCESSES"))
        self.home = folder / "home"
        self.home.mkdir(parents=True, exist_ok=True)
        self.store = self.home / ".sno" / "experience"
        self.schedulers = stand_in_schedulers.install(folder / "schedulers")
        path = f"{self.schedulers}:/usr/bin:/bin"
        self.env = {"HOME": str(self.home), "PATH": path, "TZ": "UTC", "LANG": "C.UTF-8"}

    def run(self, *arguments, code=0, stdin="", program="rem-reflect", cwd=None, **env):
        env = self.env | env
        # A test that sets its own PATH must not reach the real schedulers either.
        if str(self.schedulers) not in env.get("PATH", "").split(":"):
            env["PATH"] = f"{self.schedulers}:{env.get('PATH', '')}".rstrip(":")
        command = [str(self.programs / program), *map(str, arguments)]
        options = {"input": stdin, "env": env, "cwd": cwd or self.home, "timeout": 300}
        if self._can_fork(program, arguments, env):
            done = fork_server.run(command, **options)
        else:
            done = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
        assert "Traceback" not in done.stderr, done.stderr
        assert code is None or done.returncode == code, (done.returncode, done.stdout, done.stderr)
        return done

    def _can_fork(self, program, arguments, env):
        is_hook = program != "rem-reflect" or arguments[:1] == ("recall",)
        is_this_checkout = self.programs == PROGRAMS
        return is_this_checkout and not is_hook and not self.real_processes and fork_server.can_run(env)

    def json(self, *arguments, **more):
        return json.loads(self.run(*arguments, "--json", **more).stdout)

    def hook(self, event, agent, payload, **env):
        """The hook's standard output."""
        return self.run(
            event, "--agent", agent, stdin=json.dumps(payload), program="rem-reflect-hook", **env
        ).stdout

    def context(self, cwd, event="session-start", agent="claude-code", session="new", **payload):
        """The text that a Claude Code or Codex hook adds."""
        answer = self.hook(event, agent, {"session_id": session, "cwd": str(cwd), **payload})
        return json.loads(answer)["hookSpecificOutput"]["additionalContext"] if answer else ""

    def configure(self, toml):
        self.store.mkdir(mode=0o700, parents=True, exist_ok=True)
        (self.store / "config.toml").write_text(toml, "utf-8")

    def repository(self, name, remote=None):
        root = self.home / name
        root.mkdir(parents=True)
        self.git(root, "init", "-q")
        if remote:
            self.git(root, "remote", "add", "origin", remote)
        return root

    def git(self, root, *arguments):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
        return subprocess.check_output(
            ["git", *identity, *map(str, arguments)], cwd=root, env=self.env, text=True
        )

    def rows(self, sql, *values):
        with closing(sqlite3.connect(self.store / "reflect.db")) as db, db:
            return db.execute(sql, values).fetchall()

    def store_bytes(self):
        return b"".join(path.read_bytes() for path in self.store.rglob("*") if path.is_file())
