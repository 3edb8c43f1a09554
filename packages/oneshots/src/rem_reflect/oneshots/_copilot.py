"""GitHub Copilot CLI. No flag turns off its hooks or its saving, so it gets a folder that holds only the login."""

import json

from ._output import error_text, failure, last_object, objects, reply, value_at
from ._shapes import Account, Call, Cli, Command, Exit, Outage, Reply

_ISOLATION_FLAGS = (
    # Only the tools in this list exist, and none has this name.
    "--available-tools=none",
    *("--no-custom-instructions", "--disable-builtin-mcps", "--no-ask-user", "--no-remote-export"),
    *("--no-auto-update", "--output-format", "json"),
)
_KEYS = ("COPILOT_PROVIDER_API_KEY", "COPILOT_PROVIDER_BEARER_TOKEN")
# The tokens are here only on a system without a keychain.
_KEPT_SETTINGS = ("loggedInUsers", "lastLoggedInUser", "copilotTokens", "authTokens", "model")


def _kept_settings(config: str) -> dict[str, object]:
    """The login in the text of config.json, which starts with comments."""
    text = "\n".join(line for line in config.splitlines() if not line.lstrip().startswith("//"))
    return {name: found[name] for name in _KEPT_SETTINGS if (found := last_object(text, name))}


def _build(call: Call) -> Command | Outage:
    return Command(
        (*_ISOLATION_FLAGS, *((f"--model={call.model}",) if call.model else ())),
        call.prompt,
        {"COPILOT_HOME": call.folder, "COPILOT_ALLOW_ALL": "false"},
        {"config.json": json.dumps(_kept_settings(call.config))},
    )


def _read(ended: Exit) -> Reply | Outage:
    latest = {str(event.get("type")): event.get("data") for event in objects(ended.stdout)}
    if "No authentication information found" in ended.stderr:
        return Outage("login", "it is not logged in", sent=False)
    if error := latest.get("session.error"):
        return failure(str(value_at(error, "message")), value_at(error, "statusCode"))
    if ended.code:
        return failure(error_text(ended))
    return reply(value_at(latest, "assistant.message", "content"))


def _account(call: Call) -> Account:
    if call.keys:
        return Account(True, f"the API key from {call.keys[0]}")
    login = value_at(_kept_settings(call.config), "lastLoggedInUser", "login")
    return Account(None, f"the Copilot plan of {login}" if login else "its GitHub login, or its own provider")


CLI = Cli(
    program="copilot",
    build=_build,
    read=_read,
    account=_account,
    takes_system_prompt=False,
    keys=_KEYS,
    addresses={"COPILOT_PROVIDER_BASE_URL": _KEYS},
    choices=(
        *(f"COPILOT_PROVIDER_{name}" for name in ("TYPE", "WIRE_API", "TRANSPORT", "AZURE_API_VERSION")),
        *("COPILOT_OFFLINE", "COPILOT_GH_HOST", "GH_HOST"),
        *("COPILOT_MODEL", "COPILOT_PROVIDER_MODEL_ID", "COPILOT_PROVIDER_WIRE_MODEL"),
    ),
    login=("login",),
    by_hand="Start `copilot` and type /login or /logout.",
)
