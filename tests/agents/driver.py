"""What the drivers share: putting a real CLI on a scratch machine, and holding one session with it."""

import json
import os
import shlex
import signal
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from .installing import Package

NODE = Package("npm", "node", "24.21.0")
DEADLINE = 300


@dataclass(frozen=True)
class Shell:
    """A step of a script: the model runs this command with the agent's own shell tool."""

    command: str


@dataclass(frozen=True)
class Write:
    """A step of a script: the model creates this file of the project with the agent's own edit tool."""

    path: str
    line: str


class Driver:
    """Adds the CLI and its variables to `machine.env`, so that the product can start it as well."""

    name: str
    program: str
    packages: tuple[Package, ...]  # Runtimes first, the agent last.
    hears_failures = True
    edit_permission = ()
    """The arguments that let a session edit files."""

    def __init__(self, machine, model, project):
        self.machine, self.model, self.project = machine, model, project
        programs, scratch = machine.folder / "agent-programs", machine.folder / "tmp"
        self.programs = programs
        if not programs.exists():
            programs.mkdir()
            scratch.mkdir()
            machine.env |= {
                "PATH": f"{programs}:{machine.env['PATH']}",
                "TMPDIR": str(scratch),
                "SHELL": "/bin/bash",
                "NO_COLOR": "1",
                "DO_NOT_TRACK": "1",
                "AWS_EC2_METADATA_DISABLED": "true",
            }
        runtimes = shlex.quote("".join(f"{each.programs}:" for each in self.packages[:-1]))
        real = shlex.join([str(self.packages[-1].programs / self.program), *self.standing_arguments()])
        launcher = programs / self.program
        launcher.write_text(f'#!/bin/sh\nPATH={runtimes}"$PATH" exec {real} "$@"\n', "utf-8")
        launcher.chmod(0o755)
        machine.env |= self.environment()
        self.configure()

    def environment(self):
        return {}

    def standing_arguments(self):
        """What every call of the program needs, whoever makes it."""
        return []

    def configure(self):
        """Write an owner's settings, pointed at the model."""
        raise NotImplementedError

    def arguments(self, prompt):
        """The arguments for a new session of one turn, with its shell allowed."""
        raise NotImplementedError

    def shell_call(self, command):
        raise NotImplementedError

    def write_call(self, path, line):
        raise NotImplementedError

    def approve(self):
        """Do what `setup` leaves to the owner."""

    def ask(self, prompt, script, *more):
        """Hold a session in which the model plays `script`. Gives one request for each step."""
        first = len(self.model.requests)
        self.model.script.extend(map(self.reply, script))
        with tempfile.TemporaryFile("w+", errors="replace") as log:
            arguments = [*self.arguments(prompt), *more]
            with self.started(arguments, stdin=subprocess.DEVNULL, stdout=log, stderr=log) as process:
                code = process.wait(DEADLINE)
            log.seek(0)
            output = log.read()
        requests = self.model.requests[first:]
        assert (code, len(requests)) == (0, len(script)), output
        assert script[-1] in output
        return requests

    def reply(self, step):
        if isinstance(step, Shell):
            return self.shell_call(step.command)
        return self.write_call(step.path, step.line) if isinstance(step, Write) else step

    @contextmanager
    def started(self, arguments, **streams):
        """The running CLI. It and its children end with the block."""
        command = [self.program, *arguments]
        with subprocess.Popen(
            command, env=self.machine.env, cwd=self.project, process_group=0, **streams
        ) as process:
            try:
                yield process
            finally:
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)

    def write(self, name, content):
        """A file in the scratch home. JSON gets an indent that no serialiser would choose by itself."""
        path = self.machine.home / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content if isinstance(content, str) else json.dumps(content, indent=3), "utf-8")
