"""The ways to ask a model one isolated question. Features use `gateway`, which checks consent first."""

import os
from urllib.parse import urlsplit

from msgspec.structs import replace
from returns.result import Result

from rem_reflect.oneshots import CLIS, Outage, Reply, host_of
from rem_reflect.redaction import MASK, redact

from ...context import Context
from . import agent_cli, url

PROVIDERS = (*CLIS, url.NAME)
_LONGEST_REASON = 240


def call(
    context: Context,
    provider: str,
    system: str,
    prompt: str,
    model: str | None = None,
    seconds: float | None = None,
) -> Result[Reply, Outage]:
    seconds = seconds or context.settings.model_timeout
    if provider == url.NAME:
        result = url.call(context.settings, system, prompt, model, seconds)
    else:
        result = agent_cli.call(context, provider, system, prompt, model, seconds)
    return result.alt(lambda outage: replace(outage, reason=_reason(context, provider, outage)))


def hosts(context: Context, provider: str) -> tuple[str, ...]:
    """The hosts that the owner has pointed a provider at; empty if its calls go to its maker."""
    try:
        if provider == url.NAME:
            host = urlsplit(context.settings.provider_url or "").netloc.rpartition("@")[2]
            return (host,) if host else ()
        return tuple(map(host_of, agent_cli.routes(context, provider))) if provider in CLIS else ()
    except (OSError, ValueError):
        return ("an address that cannot be read",)


def _reason(context: Context, provider: str, outage: Outage) -> str:
    """The failure as one short line, with secrets masked: a server may repeat the key that it refused."""
    reason = outage.reason
    if key := os.environ.get(context.settings.provider_key_variable or "", "").strip():
        reason = reason.replace(key, MASK)
    reason = " ".join(redact(reason).split()).rstrip(".")
    if len(reason) > _LONGEST_REASON:
        reason = reason[: _LONGEST_REASON - 1] + "…"
    # A reason that speaks of `use_api_keys` is about a gateway's key, and logging in would not help.
    if outage.kind != "login" or provider == url.NAME or "`use_api_keys" in reason:
        return reason
    reason += f". Run `rem-reflect login {provider}`"
    if withheld := agent_cli.withheld_keys(context, provider):
        reason += f", or set `use_api_keys = true` to pay with {' or '.join(withheld)}, which is withheld"
    return reason
