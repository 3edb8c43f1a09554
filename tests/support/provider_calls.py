"""Runs `providers.call` in its own process on a scratch machine, with no check of consent or budget."""

import json
import subprocess
import sys

SCRIPT = """
import json, sys, msgspec
from rem_reflect.cli.models import providers
from rem_reflect.cli.context import Context
result = providers.call(Context(), *json.load(sys.stdin))
print(msgspec.json.encode(result.lash(lambda outage: result.from_value(outage)).unwrap()).decode())
"""


def started(machine, provider, prompt="What went wrong?", system="Reply with JSON.", model=None, **env):
    process = subprocess.Popen(
        [sys.executable, "-c", SCRIPT],
        env=machine.env | env,
        cwd=machine.home,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        encoding="utf-8",
    )
    with process.stdin:
        json.dump([provider, system, prompt, model], process.stdin)
    return process


def called(machine, provider, *arguments, **more):
    """The fields of the reply, or of the outage."""
    with started(machine, provider, *arguments, **more) as process:
        return json.load(process.stdout)
