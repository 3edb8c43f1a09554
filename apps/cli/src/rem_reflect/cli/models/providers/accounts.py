"""Who would pay for a call, and the CLIs' own commands for changing that. No credential is kept."""

import os
import subprocess
from urllib.parse import urlsplit

from msgspec import Struct

from rem_reflect import recall
from rem_reflect.host import processes
from rem_reflect.oneshots import CLIS, Account
from rem_reflect.redaction import MASK, redact

from ...context import Context
from ...refusal import Refused
from . import PROVIDERS, agent_cli, cursor_home, url

_KEY_SECONDS = 120


class Standing(Struct, frozen=True):
    provider: str
    chosen: bool
    """The owner named it for every call."""
    installed: bool
    program: str | None
    logged_in: bool | None
    pays: str | None
    withheld_keys: tuple[str, ...] = ()


def standing(context: Context, provider: str) -> Standing:
    settings, chosen = context.settings, context.settings.provider == provider
    if provider == url.NAME:
        outage = url.unready(settings, settings.provider_model)
        if outage and outage.kind == "missing":
            return Standing(provider, chosen, False, None, None, None)
        host, variable = urlsplit(settings.provider_url or "").netloc, settings.provider_key_variable
        pays = f"the key in {variable}, at {host}" if variable else f"no key, at {host}"
        return Standing(provider, chosen, True, None, False if outage else None, pays)
    program = agent_cli.installed(context, provider)
    if not program:
        return Standing(provider, chosen, False, None, None, None)
    try:
        found = CLIS[provider].account(agent_cli.examined(context, provider, program))
    except OSError:
        found = Account(None)
    withheld = agent_cli.withheld_keys(context, provider)
    return Standing(provider, chosen, True, program, found.logged_in, redact(found.pays) or None, withheld)


def meant(context: Context, name: str | None) -> str:
    """The agent that was named, or else the chosen provider, or else the only one installed."""
    name = name or context.settings.provider
    if name == url.NAME:
        raise Refused(
            "A URL has no login. Export its key, and put the variable's name in provider_key_variable."
        )
    if name:
        if agent := recall.agent_named(name):
            return agent
        # What was typed is not repeated, since it may be a key.
        raise Refused(f"A provider is one of {', '.join(PROVIDERS)}. A key goes on standard input.")
    installed = [agent for agent in CLIS if agent_cli.installed(context, agent)]
    if len(installed) != 1:
        raise Refused(f"Name one of {', '.join(installed or CLIS)}. `rem-reflect providers` lists them.")
    return installed[0]


def command_line(context: Context, agent: str, words: tuple[str, ...] | None, doing: str) -> list[str]:
    program = agent_cli.installed(context, agent)
    if not program:
        raise Refused(f"`{CLIS[agent].program}` is not on PATH. Install it first.")
    if words and (logs_in_to := CLIS[agent].logs_in_to):
        last = logs_in_to(agent_cli.examined(context, agent, program))
        words = (*words, last) if last else None
    if words is None:
        raise Refused(f"{agent} cannot be asked to {doing} from here. {CLIS[agent].by_hand}")
    return [program, *words]


def hand_over(context: Context, agent: str, argv: list[str]) -> None:
    """The CLI gets our terminal, and as long as the owner needs."""
    code = subprocess.run(argv, check=False).returncode
    if agent == "cursor":
        cursor_home.forget(context)
    if code:
        raise Refused(f"`{' '.join(argv)}` ended with code {code}.")


def give_key(argv: list[str], key: str) -> None:
    done = processes.run(argv, stdin=f"{key}\n".encode(), env=os.environ, timeout=_KEY_SECONDS)
    if done.code:
        said = redact((done.stderr or done.stdout).decode(errors="replace").replace(key, MASK)).strip()
        raise Refused(f"`{' '.join(argv)}` did not take the key: {said or 'it gave no reason'}")
