"""Runs an agent's CLI for one question, in an empty temporary folder and with a time limit."""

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
from rem_reflect.host.agents import installation
from rem_reflect.host.agents.login_links import link_login
from rem_reflect.host.files import decoded
from rem_reflect.oneshots import CLIS, Call, Exit, Outage, Reply, Route
from rem_reflect.projects import ONE_SHOT_FOLDER

from ...context import Context

_PROBE_SECONDS = 60
_SCRIPT_START = 8192


def call(
    context: Context, agent: str, system: str, prompt: str, model: str | None, seconds: float
) -> Result[Reply, Outage]:
    if agent not in CLIS:
        return Failure(Outage("missing", "it cannot be used for model calls; set `provider`", sent=False))
    program = find_program(context, agent)
    if not program:
        return Failure(Outage("missing", f"`{CLIS[agent].program}` is not on PATH", sent=False))
    seconds = min(seconds, CLIS[agent].longest)
    try:
        # Before the probes, since one that lists models may send the login too.
        if outage := route_problem(context, routes(context, agent)):
            return Failure(outage)
        with _prepare_call(context, agent, program, CLIS[agent].probes) as (prepared, env):
            asked = replace(prepared, system=system, prompt=prompt, model=model, seconds=seconds)
            return _ask(agent, program, asked, env)
    except TimeoutError as error:
        return Failure(Outage("timeout", str(error), sent=False))
    except (OSError, ValueError) as error:
        return Failure(Outage("error", f"`{CLIS[agent].program}` could not be started: {error}", sent=False))


def probe_account(context: Context, agent: str, program: str) -> Call:
    """A `Call` with no question, holding the CLI's login status and settings. Raises OSError."""
    status = CLIS[agent].status
    with _prepare_call(context, agent, program, {"status": status} if status else {}) as (prepared, _):
        return prepared


def find_program(context: Context, agent: str) -> str | None:
    """The path of the agent's CLI, or None. Also looks in ~/.local/bin, which a scheduler's PATH often lacks."""
    name = CLIS[agent].program
    found = shutil.which(name) or shutil.which(name, path=context.home.path / ".local" / "bin")
    return os.path.abspath(found) if found else None


def withheld_keys(context: Context, agent: str) -> tuple[str, ...]:
    """The names of API keys in our environment that the CLI could use, but is not given."""
    return () if context.settings.use_api_keys else oneshots.api_keys(CLIS[agent], os.environ)


def routes(context: Context, agent: str) -> list[Route]:
    """The addresses that the owner has given the CLI. Raises OSError."""
    _, config = _read_config(context, agent)
    return oneshots.routes(agent, os.environ, config)


def route_problem(context: Context, given: list[Route]) -> Outage | None:
    """Why no call may be made, if one of these addresses would be used without its key."""
    passed = oneshots.environment(os.environ, use_api_keys=context.settings.use_api_keys)
    withheld = [name for name, value in os.environ.items() if value and name not in passed]
    left_out = [
        name for name in os.environ.get(oneshots.KEYS_LEFT_OUT, "").split() if not os.environ.get(name)
    ]
    return oneshots.keyless_route(given, withheld, left_out)


@contextmanager
def _prepare_call(
    context: Context, agent: str, program: str, probes: Mapping[str, Sequence[str]]
) -> Iterator[tuple[Call, dict[str, str]]]:
    """Yields a `Call` with no question yet, and its environment. Its temporary folder is deleted afterwards."""
    env = oneshots.environment(os.environ, use_api_keys=context.settings.use_api_keys)
    env |= installation.of(agent).prepare_call(context.home, context.store)
    with tempfile.TemporaryDirectory(prefix=ONE_SHOT_FOLDER, ignore_cleanup_errors=True) as folder:
        empty = Path(folder, f"{ONE_SHOT_FOLDER}empty")
        empty.mkdir()
        env["PWD"] = str(empty)
        for name, source in installation.of(agent).login_files(context.home).items():
            link_login(Path(folder, name), source)
        config_path, config = _read_config(context, agent)
        prepared = Call(
            system="",
            prompt="",
            folder=folder,
            empty_folder=str(empty),
            probes={name: _probe([program, *words], env, empty) for name, words in probes.items()},
            keys=oneshots.api_keys(CLIS[agent], env),
            config_path=config_path,
            config=config,
            interpreter=_interpreter(agent, program),
            is_batch_file=program.lower().endswith((".cmd", ".bat")),
        )
        yield prepared, env


def _read_config(context: Context, agent: str) -> tuple[str, str]:
    """The path and text of the agent's settings file.

    An unreadable file raises OSError: it may name another provider, so no call may go ahead without it.
    """
    installed = installation.of(agent)
    file = installed.config_file(context.home)
    if file is None:
        return "", installed.merged_config(context.home) or ""
    path = file.resolve()
    return str(path), decoded(path.read_bytes()) if path.exists() else ""


def _interpreter(agent: str, program: str) -> str | None:
    """The interpreter of a CLI that is a script, if its command needs one."""
    find_interpreter = CLIS[agent].find_interpreter
    if find_interpreter is None:
        return None
    with open(program, encoding="utf-8", errors="replace") as script:
        return find_interpreter(script.read(_SCRIPT_START))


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
        path = Path(asked.folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode(errors="replace"))
    done = processes.run(
        [command.program or program, *command.arguments],
        stdin=command.stdin.encode(errors="replace"),
        env=env | command.environment,
        cwd=asked.empty_folder,
        timeout=asked.seconds,
    )
    if done.timed_out:
        # If what such a CLI printed can be parsed, it is the whole reply.
        late = oneshots.answer(agent, asked, replace(_exit(done), code=0))
        if CLIS[agent].may_hang_after_reply and is_successful(late):
            return late
        return Failure(Outage("timeout", f"no answer in {asked.seconds:g} seconds"))
    return oneshots.answer(agent, asked, _exit(done))


def _exit(done: processes.Finished) -> Exit:
    return Exit(done.code, done.stdout.decode(errors="replace"), done.stderr.decode(errors="replace"))
