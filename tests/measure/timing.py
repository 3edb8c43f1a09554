"""Timing whole programs, in turn, so that a noisy machine slows them all alike."""

import os
import shutil
import subprocess
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from tempfile import TemporaryFile


@dataclass
class Contender:
    """One row of a table: the commands to time, and what each round measured."""

    name: str
    commands: Sequence[Sequence[object]]
    """Run one after the other and timed together."""
    before: Callable[[], object] = lambda: None
    stdin: bytes = b""
    target: float | None = None
    """The highest acceptable ratio to the first row's time."""
    cpu_target: float | None = None
    megabytes_target: float | None = None
    most_rounds: int | None = None
    """For a row that is too slow to repeat as often as the others."""
    wall: list[float] = field(default_factory=list)
    cpu: list[float] = field(default_factory=list)
    megabytes: float = 0.0
    output: bytes = b""

    def once(self, env):
        self.before()
        wall = cpu = 0.0
        for command in self.commands:
            with TemporaryFile() as given, TemporaryFile() as printed:
                given.write(self.stdin)
                given.seek(0)
                start = time.perf_counter()
                process = subprocess.Popen([*map(str, command)], env=env, stdin=given, stdout=printed)
                _, status, used = os.wait4(process.pid, 0)
                wall += time.perf_counter() - start
                process.returncode = os.waitstatus_to_exitcode(status)
                if process.returncode:
                    raise subprocess.CalledProcessError(process.returncode, command)
                printed.seek(0)
                self.output = printed.read()
            cpu += used.ru_utime + used.ru_stime
            self.megabytes = max(self.megabytes, used.ru_maxrss * 1024 / 1e6)
        self.wall.append(wall)
        self.cpu.append(cpu)


def removing(folder):
    """A `before` that makes each round start without the folder."""
    return lambda: shutil.rmtree(folder, ignore_errors=True)


def race(contenders, env, rounds, memory=True):
    """Print each contender's best time as a ratio to the first one's."""
    for done in range(rounds):
        for contender in contenders:
            if contender.most_rounds is None or done < contender.most_rounds:
                contender.once(env)
    floor = contenders[0]
    print("| | Wall s | Wall × | CPU × | RSS MB | Target |\n|---|---|---|---|---|---|")
    for each in contenders:
        ratio = min(each.wall) / min(floor.wall)
        cpu = min(each.cpu) / min(floor.cpu)
        limits = [
            (ratio, each.target, "×"),
            (cpu, each.cpu_target, "× CPU"),
            (each.megabytes, each.megabytes_target, " MB"),
        ]
        target = "; ".join(
            f"{limit}{unit}, {'met' if found <= limit else 'MISSED'}"
            for found, limit, unit in limits
            if limit
        )
        megabytes = f"{each.megabytes:.0f}" if memory else ""
        print(f"| {each.name} | {min(each.wall):.3f} | {ratio:.2f} | {cpu:.2f} | {megabytes} | {target} |")
    print(flush=True)
