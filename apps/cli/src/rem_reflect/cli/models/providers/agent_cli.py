"""Runs an agent's CLI for one question: from an empty folder, to a deadline, leaving nothing behind."""

import os
import shutil
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from msgspec.structs import replace
from returns.pipeline import is_successful
from returns.result import Failure, Result

from rem_reflect import oneshots
from rem_reflect.host import processes
from rem_reflect.oneshots import CLIS, Call, Exit, Outage, Reply
from rem_reflect.projects import ONE_SHOT_FOLDER

from ...context import Context
from . import agent_files, cursor_home

_PROBE_SECONDS = 60


def call(context: Context, agent: str, system: str, prompt: str, model: str | None) -> Result[Reply, Outage]:
    program = installed(context, agent)
    if not program:
        return Failure(Outage("missing", f"`{CLIS[agent].program}` is not on PATH", sent=False))
    seconds = min(context.settings.model_timeout, CLIS[agent].longest)
    try:
        with _prepared(context, agent, program, CLIS[agent].probes) as (found, env):
            asked = replace(found, system=system, prompt=prompt, model=model, seconds=seconds)
            return _ask(agent, program, asked, env)
    except TimeoutError as error:
        return Failure(Outage("timeout", str(error), sent=False))
    except (OSError, ValueError) as error:
        return Failure(Outage("error", f"`{CLIS[agent].program}` could not be started: {error}", sent=False))


def examined(context: Context, agent: str, program: str) -> Call:
    """The login and settings as a call would meet them. Asks no model. Raises OSError."""
    status = CLIS[agent].status
    with _prepared(context, agent, program, {"status": status} if status else {}) as (found, _):
        return found


def installed(context: Context, agent: str) -> str | None:
    """A scheduler's PATH often lacks ~/.local/bin, where most of the agents install themselves."""
    name = CLIS[agent].program
    found = shutil.which(name) or shutil.which(name, path=context.home.path / ".local" / "bin")
    return os.path.abspath(found) if found else None


def withheld_keys(context: Context, agent: str) -> tuple[str, ...]:
    return () if context.settings.use_api_keys else oneshots.api_keys(CLIS[agent], os.environ)


@contextmanager
def _prepared(
    context: Context, agent: str, program: str, probes: Mapping[str, Sequence[str]]
) -> Iterator[tuple[Call, dict[str, str]]]:
    env = oneshots.environment(os.environ, use_api_keys=context.settings.use_api_keys)
    if agent == "cursor":
        env |= cursor_home.prepare(context)
    with tempfile.TemporaryDirectory(prefix=ONE_SHOT_FOLDER, ignore_cleanup_errors=True) as folder:
        empty = Path(folder, f"{ONE_SHOT_FOLDER}empty")
        empty.mkdir()
        env["PWD"] = str(empty)
        config_path, config = agent_files.config(context.home, agent)
        found = Call(
            system="",
            prompt="",
            folder=folder,
            empty_folder=str(empty),
            probes={name: _probe([program, *words], env, empty) for name, words in probes.items()},
            keys=oneshots.api_keys(CLIS[agent], env),
            config_path=config_path,
            config=config,
            interpreter=agent_files.interpreter(program) if agent == "hermes" else None,
        )
        yield found, env


def _probe(argv: list[str], env: dict[str, str], cwd: Path) -> Exit:
    done = processes.run(argv, env=env, cwd=cwd, timeout=_PROBE_SECONDS)
    if done.timed_out:
        raise TimeoutError(f"`{' '.join(argv)}` gave no answer in {_PROBE_SECONDS} seconds")
    return _exit(done)


def _ask(agent: str, program: str, asked: Call, env: dict[str, str]) -> Result[Reply, Outage]:
    built = oneshots.command(agent, asked)
    if not is_successful(built):
        return Failure(built.failure())
    command = built.unwrap()
    for name, text in command.files.items():
        Path(asked.folder, name).write_bytes(text.encode(errors="replace"))
    done = processes.run(
        [command.program or program, *command.arguments],
        stdin=command.stdin.encode(errors="replace"),
        env=env | command.environment,
        cwd=asked.empty_folder,
        timeout=asked.seconds,
    )
    if done.timed_out:
        # Cursor can linger after it has printed its result, which is whole if it parses.
        late = oneshots.answer(agent, asked, replace(_exit(done), code=0))
        if agent == "cursor" and is_successful(late):
            return late
        return Failure(Outage("timeout", f"no answer in {asked.seconds:g} seconds"))
    return oneshots.answer(agent, asked, _exit(done))


def _exit(done: processes.Finished) -> Exit:
    return Exit(done.code, done.stdout.decode(errors="replace"), done.stderr.decode(errors="replace"))
