"""Cursor: `cursor-agent -p` in its read-only mode. No flag isolates it, so it needs a home of its own."""

import json

from ._output import error_text, failure, last_object, reply, tokens, without_colours
from ._shapes import Account, Call, Cli, Command, Exit, Outage, Reply

_READ_ONLY = ("-p", "--trust", "--mode", "ask", "--output-format", "json")
# The read-only mode can still read any file.
_DENIED = ["Shell(*)", "Read(**)", "Read(/**)", "Write(**)", "Write(/**)", "WebFetch(*)", "Mcp(*:*)"]
_KEYS = ("CURSOR_API_KEY", "CURSOR_AUTH_TOKEN")
_MODEL_SETTINGS = ("model", "selectedModel", "hasChangedDefaultModel", "privacyCache", "network")


def _build(call: Call) -> Command | Outage:
    owner_config = last_object(call.config, "version")
    config = {name: owner_config[name] for name in _MODEL_SETTINGS if name in owner_config} | {
        "version": 1,
        "editor": {"vimMode": False},
        "permissions": {"allow": [], "deny": _DENIED},
    }
    return Command(
        (*_READ_ONLY, *(("--model", call.model) if call.model else ())),
        call.prompt,
        {"CURSOR_CONFIG_DIR": call.folder},
        {"cli-config.json": json.dumps(config)},
    )


def _read(ended: Exit) -> Reply | Outage:
    result = last_object(ended.stdout, "result")
    if ended.code or not result or result.get("is_error"):
        return failure(str(result.get("result") or error_text(ended)))
    usage = result.get("usage")
    input_tokens = tokens(usage, "inputTokens", "cacheReadTokens", "cacheWriteTokens")
    return reply(result["result"], input_tokens, tokens(usage, "outputTokens"))


def _account(call: Call) -> Account:
    if call.keys:
        return Account(True, f"the API key from {call.keys[0]}")
    status = call.probes["status"]
    said = without_colours(status.stdout + status.stderr)
    if "not logged in" in said.lower():
        return Account(False)
    if status.code or "logged in" not in said.lower():
        return Account(None)
    return Account(True, said.partition("Logged in as ")[2].partition("\n")[0] or "its Cursor login")


CLI = Cli(
    program="cursor-agent",
    build=_build,
    read=_read,
    account=_account,
    status=("status",),
    signs="@",
    takes_system_prompt=False,
    may_hang_after_reply=True,
    keys=_KEYS,
    addresses={"CURSOR_API_ENDPOINT": _KEYS},
    login=("login",),
    logout=("logout",),
    by_hand="Export CURSOR_API_KEY and set `use_api_keys = true`.",
)
