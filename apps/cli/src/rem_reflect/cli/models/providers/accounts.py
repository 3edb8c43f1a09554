"""Reports who pays for each provider, and runs the CLIs' login commands. We keep no credentials."""

import os
import subprocess
from contextlib import suppress
from urllib.parse import urlsplit

from msgspec import Struct

from rem_reflect import agents
from rem_reflect.host import processes
from rem_reflect.host.agents import installation
from rem_reflect.oneshots import CLIS, Account, host_of
from rem_reflect.redaction import MASK, redact

from ...context import Context
from ...refusal import Refused
from . import PROVIDERS, agent_cli, url

_KEY_SECONDS = 120


class ProviderStatus(Struct, frozen=True):
    provider: str
    chosen: bool
    """The `provider` setting sends every call to it."""
    installed: bool
    program: str | None = None
    logged_in: bool | None = None
    """None if that cannot be told without a model call."""
    pays: str | None = None
    withheld_keys: tuple[str, ...] = ()
    hosts: tuple[str, ...] = ()
    """The addresses that the owner has named in place of the maker's."""
    problem: str | None = None
    """Why no call is made to them."""


def status(context: Context, provider: str) -> ProviderStatus:
    settings, chosen = context.settings, context.settings.provider == provider
    not_installed = ProviderStatus(provider, chosen, installed=False)
    if provider == url.NAME:
        outage = url.settings_problem(settings, settings.provider_model)
        if outage and outage.kind == "missing":
            return not_installed
        host, variable = urlsplit(settings.provider_url or "").netloc, settings.provider_key_variable
        pays = f"the key in {variable}, at {host}" if variable else f"no key, at {host}"
        return ProviderStatus(
            provider, chosen, installed=True, logged_in=False if outage else None, pays=pays, hosts=(host,)
        )
    program = agent_cli.find_program(context, provider)
    if not program:
        return not_installed
    routes, outage, account = [], None, Account(None)
    with suppress(OSError):
        routes = agent_cli.routes(context, provider)
        if outage := agent_cli.route_problem(context, routes):
            account = Account(False)
        else:
            account = CLIS[provider].account(agent_cli.probe_account(context, provider, program))
    withheld = agent_cli.withheld_keys(context, provider)
    return ProviderStatus(
        provider,
        chosen,
        installed=True,
        program=program,
        logged_in=account.logged_in,
        pays=redact(account.pays) or None,
        withheld_keys=withheld,
        hosts=tuple(dict.fromkeys(map(host_of, routes))),
        problem=outage.reason if outage else None,
    )


def agent_to_use(context: Context, name: str | None) -> str:
    """The agent that was named, or else the chosen provider, or else the only one installed."""
    name = name or context.settings.provider
    if name == url.NAME:
        raise Refused(
            "A URL has no login. Export its key, and put the variable's name in provider_key_variable."
        )
    if name:
        row = agents.named(name)
        if row and row.name in CLIS:
            return row.name
        # What was typed is not repeated, since it may be a key.
        raise Refused(f"A provider is one of {', '.join(PROVIDERS)}. A key goes on standard input.")
    installed = [agent for agent in CLIS if agent_cli.find_program(context, agent)]
    if len(installed) != 1:
        raise Refused(f"Name one of {', '.join(installed or CLIS)}. `rem-reflect providers` lists them.")
    return installed[0]


def command_line(context: Context, agent: str, words: tuple[str, ...] | None, action: str) -> list[str]:
    """The command that runs the agent's CLI with `words`. `action` says what it does, for the error message."""
    program = agent_cli.find_program(context, agent)
    if not program:
        raise Refused(f"`{CLIS[agent].program}` is not on PATH. Install it first.")
    if words and (logs_in_to := CLIS[agent].logs_in_to):
        model_provider = logs_in_to(agent_cli.probe_account(context, agent, program))
        words = (*words, model_provider) if model_provider else None
    if words is None:
        raise Refused(f"{agent} cannot be asked to {action} from here. {CLIS[agent].by_hand}")
    return [program, *words]


def run_in_terminal(context: Context, agent: str, argv: list[str]) -> None:
    """Runs a login or logout command on our terminal, with no time limit."""
    code = subprocess.run(argv, check=False).returncode
    installation.of(agent).forget_login(context.store)
    if code:
        raise Refused(f"`{' '.join(argv)}` ended with code {code}.")


def give_key(argv: list[str], key: str) -> None:
    """Runs a command that reads an API key from standard input."""
    done = processes.run(argv, stdin=f"{key}\n".encode(), env=os.environ, timeout=_KEY_SECONDS)
    if done.code:
        said = redact((done.stderr or done.stdout).decode(errors="replace").replace(key, MASK)).strip()
        raise Refused(f"`{' '.join(argv)}` did not take the key: {said or 'it gave no reason'}")
