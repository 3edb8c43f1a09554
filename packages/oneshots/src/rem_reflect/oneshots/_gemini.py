"""Gemini CLI: no flag isolates it or stops it saving the chat, so the call's temporary folder is its home.

That home has the owner's login, and of their settings only those that choose the account and the model.
"""

import json
from typing import Any

import json5

from ._output import error_text, failure, last_object, reply, tokens, value_at
from ._routes import MODEL_ADDRESSES
from ._shapes import Account, Call, Cli, Command, Exit, Outage, Reply

_KEYS = ("GEMINI_API_KEY", "GOOGLE_API_KEY")
# The machine's own settings still apply, and may name servers and extensions.
_FLAGS = ("--output-format", "json", "--extensions", "none", "--allowed-mcp-server-names", "none")
_ENVIRONMENT = {
    "GEMINI_CLI_TRUST_WORKSPACE": "true",
    "GEMINI_SANDBOX": "false",
    "GEMINI_TELEMETRY_ENABLED": "false",
    # Without a login it would otherwise open a browser and wait.
    "NO_BROWSER": "true",
}
_ISOLATION = {
    "tools": {"core": [], "useRipgrep": False},
    "hooksConfig": {"enabled": False},
    "skills": {"enabled": False},
    "experimental": {"enableAgents": False},
    "context": {"fileName": "rem-reflect-no-instructions.md", "includeDirectoryTree": False},
    "advanced": {"ignoreLocalEnv": True},
    "privacy": {"usageStatisticsEnabled": False},
    "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False, "maxAttempts": 3},
}
_NO_LOGIN = 41


def _owner_settings(config: str) -> dict[str, Any] | None:
    """The settings that choose the account and the model, or None if the file cannot be parsed."""
    try:
        given = json5.loads(config) if config.strip() else {}
    except (ValueError, RecursionError):
        return None
    if not isinstance(given, dict):
        return None
    kept = {name: given[name] for name in ("modelConfigs", "billing") if name in given}
    model = value_at(given, "model", "name")
    return kept | {
        "security": {"auth": value_at(given, "security", "auth") or {}},
        "model": {"name": model} if model else {},
    }


def _build(call: Call) -> Command | Outage:
    owners = _owner_settings(call.config)
    if owners is None:
        return Outage("error", f"{call.config_path} cannot be parsed, so its account is unknown", sent=False)
    return Command(
        (*_FLAGS, *((f"--model={call.model}",) if call.model else ())),
        call.prompt,
        _ENVIRONMENT | {"GEMINI_CLI_HOME": call.folder, "GEMINI_SYSTEM_MD": f"{call.folder}/system.md"},
        {".gemini/settings.json": json.dumps(owners | _ISOLATION), "system.md": call.system},
    )


def _read(ended: Exit) -> Reply | Outage:
    result = last_object(ended.stdout, "response")
    if ended.code or not result or result.get("error"):
        error = (result or last_object(ended.stderr, "error") or last_object(ended.stdout, "error")).get(
            "error"
        )
        message = str(value_at(error, "message") or error_text(ended))
        if ended.code == _NO_LOGIN:
            return Outage("login", message, sent=False)
        return failure(message, value_at(error, "code"))
    # With the model "auto", a small model is asked first which one should answer.
    models = value_at(result, "stats", "models")
    used = [value_at(each, "tokens") for each in models.values()] if isinstance(models, dict) else []
    if not used:
        return reply(result["response"])
    input_tokens = sum(tokens(each, "prompt") or 0 for each in used)
    output_tokens = sum(tokens(each, "candidates", "thoughts") or 0 for each in used)
    return reply(result["response"], input_tokens, output_tokens)


def _account(call: Call) -> Account:
    method = value_at(_owner_settings(call.config), "security", "auth", "selectedType")
    if call.keys and method in (None, "gemini-api-key"):
        return Account(True, f"the API key from {call.keys[0]}")
    payers = {
        "oauth-personal": "its Google login",
        "gemini-api-key": "its Gemini API key",
        "vertex-ai": "its Vertex AI project",
    }
    return Account(None, payers.get(str(method), "the account in its settings"))


CLI = Cli(
    program="gemini",
    build=_build,
    read=_read,
    account=_account,
    signs="@",
    keys=_KEYS,
    addresses={
        "GOOGLE_GEMINI_BASE_URL": MODEL_ADDRESSES["GOOGLE_GEMINI_BASE_URL"],
        "GOOGLE_VERTEX_BASE_URL": ("GOOGLE_API_KEY",),
        "CODE_ASSIST_ENDPOINT": (),
    },
    choices=("GOOGLE_GENAI_USE_VERTEXAI", "GOOGLE_GENAI_USE_GCA", "GEMINI_MODEL"),
    by_hand="Start `gemini` and type /auth.",
)
