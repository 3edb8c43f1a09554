"""Hermes: `hermes chat` with an empty toolset. It saves every call, under the source "tool"."""

import re

from ._output import error_text, failure, reply, without_colours
from ._routes import MODEL_ADDRESSES
from ._shapes import Account, Call, Cli, Command, Exit, Outage, Reply

# `context_engine` is a real toolset that is empty; `-t ''` gives every tool.
_ISOLATION_FLAGS = (
    "chat",
    "-Q",
    "--ignore-rules",
    "--source",
    "tool",
    "--max-turns",
    "3",
    "-t",
    "context_engine",
)
# The variable stops hooks and plugins. The flag of the same name would lose the owner's provider too.
_ENVIRONMENT = {"HERMES_SAFE_MODE": "1"}
_FROM_STDIN = (
    "import sys;from hermes_cli.main import main;"
    "sys.argv=['hermes',*sys.argv[1:],'--query='+sys.stdin.buffer.read().decode()];main()"
)
_LONGEST_ARGUMENT = 128 * 1024 - 1
_NOTICES = ("⟳", "⚠")
_SHEBANG = re.compile(r"#!(/\S{0,4096}python[\d.]{0,8})\s")
# What installers write when the path is too long for a shebang, or has a space.
_TRAMPOLINE = re.compile(r"""#!/bin/sh\n'''exec' ['"]?(/[^'"\n]{0,4096}python[\d.]{0,8})['"]? """)


def hermes_interpreter(script: str) -> str | None:
    """The Python that runs this `hermes` script, if it is the package's own entry point."""
    found = _SHEBANG.match(script) or _TRAMPOLINE.match(script)
    return found[1] if found and "from hermes_cli.main import main" in script else None


def _build(call: Call) -> Command | Outage:
    arguments = (*_ISOLATION_FLAGS, *((f"--model={call.model}",) if call.model else ()))
    if "--query-file" in call.probes["help"].stdout:
        once = ("--oneshot",) if "--oneshot" in call.probes["help"].stdout else ()
        return Command((*arguments, *once, "--query-file", "-"), call.prompt, _ENVIRONMENT)
    if call.interpreter:
        return Command(("-c", _FROM_STDIN, *arguments), call.prompt, _ENVIRONMENT, program=call.interpreter)
    query = "--query=" + call.prompt.replace("\0", "\ufffd")
    if len(query.encode(errors="replace")) > _LONGEST_ARGUMENT:
        return Outage("error", "this version takes the prompt as an argument, of 128 KiB at most", sent=False)
    return Command((*arguments, query), "", _ENVIRONMENT)


def _read(ended: Exit) -> Reply | Outage:
    """The reply or the failure. Hermes prints errors and notices to standard output, like the answer."""
    said = "\n".join(
        line for line in without_colours(ended.stdout).split("\n") if not line.lstrip().startswith(_NOTICES)
    )
    if not ended.code:
        return reply(said)
    if "isn't configured yet" in said or "No inference provider configured" in said:
        return Outage("login", "no provider is configured", sent=False)
    return failure(said.strip() or error_text(ended))


CLI = Cli(
    program="hermes",
    build=_build,
    read=_read,
    account=lambda call: Account(None, "the provider in its config.yaml"),
    probes={"help": ("chat", "--help")},
    signs="@",
    takes_system_prompt=False,
    find_interpreter=hermes_interpreter,
    longest=280,
    login=("model",),
    logout=("logout",),
    addresses=MODEL_ADDRESSES,
    by_hand="Run `hermes model`, which asks for the key.",
)
