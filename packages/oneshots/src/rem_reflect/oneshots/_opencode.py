"""OpenCode: `opencode run` with a settings folder of ours, which has only the owner's models and providers.

The login stays in its data folder. The session is in a database in memory, so nothing is saved.
"""

import json
import re
from collections.abc import Mapping

from ._output import error_text, failure, last_object, objects, reply, tokens, value_at
from ._routes import MODEL_ADDRESSES, routes_in
from ._shapes import Account, Call, Cli, Command, Exit, Outage, Reply, Route

_AGENT = "sno-oneshot"
_KEPT = ("provider", "enabled_providers", "disabled_providers")
_SWITCHES = ("PROJECT_CONFIG", "CLAUDE_CODE", "EXTERNAL_SKILLS", "AUTOUPDATE", "AUTOCOMPACT", "LSP_DOWNLOAD")
_VARIABLE = re.compile(r"\{env:([^}]+)\}")


def _build(call: Call) -> Command | Outage:
    owners = json.loads(call.config or "{}")
    model = call.model or owners.get("model")
    # Left to choose, OpenCode may take a free model of its own, which needs no login.
    if not model:
        return Outage("login", "no model is chosen; pick one with /models in OpenCode", sent=False)
    agent = {"mode": "primary", "prompt": "{file:./system.md}", "permission": {"*": "deny"}}
    settings = {name: owners[name] for name in _KEPT if name in owners} | {
        "agent": {_AGENT: agent},
        "permission": {"*": "deny"},
        "share": "disabled",
        "snapshot": False,
    }
    environment = {f"OPENCODE_DISABLE_{switch}": "1" for switch in _SWITCHES} | {
        "XDG_CONFIG_HOME": call.folder,
        "OPENCODE_CONFIG_DIR": call.folder,
        "OPENCODE_CONFIG": "",
        "OPENCODE_CONFIG_CONTENT": "",
        "OPENCODE_PERMISSION": "",
        # The only way to keep it from loading the settings in ~/.opencode.
        "OPENCODE_TEST_HOME": call.folder,
        "OPENCODE_DB": ":memory:",
        # It would download its plugin types into each new settings folder.
        "npm_config_offline": "true",
    }
    # With no title, it would send the prompt to a second model for one.
    arguments = ("run", "--pure", "--format", "json", "--agent", _AGENT, "--title", _AGENT, "--model", model)
    files = {"opencode.json": json.dumps(settings), "system.md": call.system}
    return Command(arguments, call.prompt, environment, files)


def _read(ended: Exit) -> Reply | Outage:
    if error := last_object(ended.stdout, "error").get("error"):
        message = value_at(error, "data", "message") or value_at(error, "name") or error
        return failure(str(message), value_at(error, "data", "statusCode"))
    if ended.code:
        return failure(error_text(ended))
    parts = [event.get("part") for event in objects(ended.stdout)]
    texts = [str(value_at(part, "text")) for part in parts if value_at(part, "type") == "text"]
    used = next((counts for part in reversed(parts) if (counts := value_at(part, "tokens"))), None)
    fresh, cached = tokens(used, "input"), tokens(value_at(used, "cache"), "read", "write") or 0
    return reply(
        "\n".join(texts), None if fresh is None else fresh + cached, tokens(used, "output", "reasoning")
    )


def _routes(variables: Mapping[str, str], config: str) -> list[Route]:
    routes = routes_in(MODEL_ADDRESSES, variables)
    providers = json.loads(config or "{}").get("provider")
    for name, provider in providers.items() if isinstance(providers, dict) else ():
        if isinstance(address := value_at(provider, "options", "baseURL"), str):
            url = _VARIABLE.sub(lambda found: variables.get(found[1], ""), address)
            routes.append(Route(f"provider.{name}.options.baseURL", url, _keys(name, provider)))
    return [route for route in routes if route.url]


def _keys(name: str, provider: object) -> tuple[str, ...]:
    """The variables that a provider's options name and, unless they set its key, those that it looks in."""
    named = _VARIABLE.findall(json.dumps(value_at(provider, "options")))
    if value_at(provider, "options", "apiKey"):
        return tuple(named)
    listed = value_at(provider, "env")
    usual = listed if isinstance(listed, list) else [f"{name.upper().replace('-', '_')}_API_KEY"]
    return (*named, *map(str, usual))


CLI = Cli(
    program="opencode",
    build=_build,
    read=_read,
    account=lambda call: Account(None, "the provider of its default model"),
    login=("auth", "login"),
    logout=("auth", "logout"),
    addresses=MODEL_ADDRESSES,
    routes=_routes,
    by_hand="Use `opencode auth`, which asks which provider you mean.",
)
