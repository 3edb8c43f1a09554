"""Codex: `codex exec` without the owner's settings, but with their login, model and provider."""

import json
import tomllib
from collections.abc import Mapping
from typing import Any

from ._output import error_text, failure, last_object, objects, reply, tokens, value_at, without_colours
from ._routes import routes_in
from ._shapes import Account, Call, Cli, Command, Exit, Outage, Reply, Route

_ISOLATION_FLAGS = (
    "exec",
    "--json",
    "--ephemeral",
    "--ignore-user-config",
    "--skip-git-repo-check",
    "-s",
    "read-only",
)
_FEATURES_TO_DISABLE = (
    *("shell_tool", "apps", "plugins", "hooks", "goals", "view_image", "image_generation", "sleep_tool"),
    "model_catalog_lookup",
)
_SETTINGS = {
    "web_search": "disabled",
    "project_doc_max_bytes": 0,
    "skills.include_instructions": False,
    "agents.enabled": False,
    "approval_policy": "never",
    "include_permissions_instructions": False,
    "include_environment_context": False,
    "tools.experimental_request_user_input.enabled": False,
}
# These say where the text goes and on whose account, and --ignore-user-config would lose them.
_KEPT_SETTINGS = ("model_provider", "openai_base_url", "chatgpt_base_url", "cli_auth_credentials_store")
# A model's entry in the catalogue brings tools of its own, whatever the features say.
_NO_TOOLS: dict[str, object] = {
    "tool_mode": None,
    "apply_patch_tool_type": None,
    "experimental_supported_tools": [],
}
_KEYS = ("CODEX_API_KEY", "OPENAI_API_KEY")
_ADDRESSES = {"OPENAI_BASE_URL": _KEYS}


def _build(call: Call) -> Command | Outage:
    try:
        config = _config(call.config)
    except tomllib.TOMLDecodeError as error:
        return Outage("missing", f"{call.config_path} is not valid: {error}", sent=False)
    # Without a login Codex sends the prompt all the same.
    if not _account(call).logged_in:
        return Outage("login", without_colours(error_text(call.probes["status"])), sent=False)
    models = last_object(call.probes["models"].stdout, "models").get("models")
    known = {line.split()[0] for line in call.probes["features"].stdout.splitlines() if line.strip()}
    if not isinstance(models, list) or "shell_tool" not in known:
        return Outage("missing", "this version cannot be run without tools; update it", sent=False)
    catalogue = {"models": [entry | _NO_TOOLS for entry in models if isinstance(entry, dict)]}
    provider, secrets = _provider(config)
    settings = _SETTINGS | {name: config[name] for name in _KEPT_SETTINGS if name in config} | provider
    settings["model_catalog_json"] = f"{call.folder}/models.json"
    settings["model_instructions_file"] = f"{call.folder}/system.md"
    model = call.model or config.get("model")
    arguments = (
        *_ISOLATION_FLAGS,
        *(("-m", str(model)) if model else ()),
        *(word for feature in _FEATURES_TO_DISABLE if feature in known for word in ("--disable", feature)),
        *(word for name, value in settings.items() for word in ("-c", f"{name}={_toml(value)}")),
        "-",
    )
    files = {"models.json": json.dumps(catalogue), "system.md": call.system}
    return Command(arguments, call.prompt, secrets, files)


def _config(text: str) -> dict[str, Any]:
    config = tomllib.loads(text)
    profile = value_at(config, "profiles", str(config.get("profile")))
    return config | profile if isinstance(profile, dict) else config


def _routes(variables: Mapping[str, str], text: str) -> list[Route]:
    try:
        config = _config(text)
    except tomllib.TOMLDecodeError:
        return []  # `_build` refuses the call, and says why.
    name = str(config.get("model_provider", "openai"))
    provider = value_at(config, "model_providers", name)
    if url := value_at(provider, "base_url"):
        # Only such a provider is sent the login. Codex itself stops when one's `env_key` is not set.
        keys = _KEYS if provider.get("requires_openai_auth") else ()
        return [Route(f"the provider {name} in config.toml", str(url), keys)]
    if name != "openai" and not value_at(provider, "requires_openai_auth"):
        return []
    if url := config.get("openai_base_url"):
        return [Route("openai_base_url in config.toml", str(url), _KEYS)]
    return routes_in(_ADDRESSES, variables)


def _provider(config: dict[str, Any]) -> tuple[dict[str, object], dict[str, str]]:
    """The setting for the owner's own provider, and its secrets as variables, since arguments show in `ps`."""
    name = str(config.get("model_provider"))
    if not isinstance(value_at(config, "model_providers", name), dict):
        return {}, {}
    table, secrets = dict(config["model_providers"][name]), {}
    if token := table.pop("experimental_bearer_token", None):
        table["env_key"] = "REM_REFLECT_CODEX_KEY"
        secrets[table["env_key"]] = str(token)
    headers = table.pop("http_headers", None)
    for number, (header, value) in enumerate(headers.items() if isinstance(headers, dict) else ()):
        variable = f"REM_REFLECT_CODEX_HEADER_{number}"
        table["env_http_headers"] = {header: variable, **table.get("env_http_headers", {})}
        secrets[variable] = str(value)
    return {"model_providers": {name: table}}, secrets


def _toml(value: object) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_toml(name)} = {_toml(part)}" for name, part in value.items()) + "}"
    return json.dumps(value, ensure_ascii=False, default=str)


def _read(ended: Exit) -> Reply | Outage:
    events = objects(ended.stdout)
    last = {str(event.get("type")): event for event in events}
    if ended.code or "turn.completed" not in last:
        outage = failure(str(value_at(last, "turn.failed", "error", "message") or error_text(ended)))
        is_keyless = outage.reason.startswith("Missing environment variable")
        return Outage("login", outage.reason, sent=False) if is_keyless else outage
    items = [event.get("item") for event in events if event.get("type") == "item.completed"]
    texts = [value_at(item, "text") for item in items if value_at(item, "type") == "agent_message"]
    usage = value_at(last, "turn.completed", "usage")
    return reply(texts[-1] if texts else "", tokens(usage, "input_tokens"), tokens(usage, "output_tokens"))


def _account(call: Call) -> Account:
    try:
        config = _config(call.config)
    except tomllib.TOMLDecodeError:
        return Account(None)
    name = str(config.get("model_provider", "openai"))
    if name != "openai" and not value_at(config, "model_providers", name, "requires_openai_auth"):
        return Account(True, f"the provider {name} in config.toml")
    if "CODEX_API_KEY" in call.keys:
        return Account(True, "the API key from CODEX_API_KEY")
    status = call.probes["status"]
    if status.code:
        return Account(False)
    # A stored key is named as "an API key - sk-…".
    return Account(
        True, without_colours(error_text(status)).rpartition("Logged in using ")[2].partition(" - ")[0]
    )


CLI = Cli(
    program="codex",
    build=_build,
    read=_read,
    account=_account,
    probes={"status": ("login", "status"), "features": ("features", "list"), "models": ("debug", "models")},
    status=("login", "status"),
    signs="$",
    login=("login",),
    login_with_key=("login", "--with-api-key"),
    logout=("logout",),
    keys=_KEYS,
    addresses=_ADDRESSES,
    routes=_routes,
)
