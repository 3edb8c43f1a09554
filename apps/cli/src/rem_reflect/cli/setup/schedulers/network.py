"""The daily run's proxies, certificates and routes.

A proxy's URL may hold a password, and others can read a scheduler's files. So these variables are kept in an
owner-only file in the store, which the run loads itself, whatever started it.
"""

import json
import os
from pathlib import Path

import msgspec

from rem_reflect import oneshots
from rem_reflect.host.files import write_atomically

from ...context import Context
from ...refusal import Refused
from ..installers.change import Change


def save(context: Context) -> Change | None:
    """The change that gives the daily run this shell's variables, or None if it has them."""
    path, wanted = _file(context), _in_this_shell()
    if not wanted:
        return remove(context)
    content = json.dumps(wanted, indent=2, sort_keys=True).encode()
    if path.is_file() and path.read_bytes() == content:
        return None
    names = ", ".join(_names(wanted)) or "the names of your API keys, without their values"
    return Change(f"give the daily run {names}", str(path), lambda: write_atomically(path, content))


def remove(context: Context) -> Change | None:
    path = _file(context)
    summary = "remove the daily run's proxy, certificate and route variables"
    return Change(summary, str(path), path.unlink) if path.exists() else None


def load(context: Context) -> None:
    """Adds the saved variables to our environment. One that is already set stays.

    A damaged file stops the run, which would otherwise send its text by another route.
    """
    path = _file(context)
    if not path.exists():
        return
    try:
        for name, value in msgspec.json.decode(path.read_bytes(), type=dict[str, str]).items():
            os.environ.setdefault(name, value)
    except (OSError, ValueError, msgspec.DecodeError) as error:
        raise Refused(f"{path} cannot be read ({error}). Run `rem-reflect setup`.") from error


def problems(context: Context) -> list[str]:
    """A message if this shell has such variables and the daily run has none, as after a setup by 0.1.0."""
    names = _names(_in_this_shell())
    if not names or _file(context).exists():
        return []
    return [f"The daily run lacks this shell's {', '.join(names)}. Run `rem-reflect setup`."]


def _in_this_shell() -> dict[str, str]:
    return oneshots.network_variables(os.environ, os.path.abspath)


def _names(variables: dict[str, str]) -> list[str]:
    return sorted(variables.keys() - {oneshots.KEYS_LEFT_OUT})


def _file(context: Context) -> Path:
    return context.store / "daily-run-network.json"
