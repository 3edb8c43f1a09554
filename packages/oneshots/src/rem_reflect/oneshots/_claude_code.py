"""Claude Code: `claude -p` in safe mode, which keeps the owner's login and model and nothing else."""

from collections.abc import Mapping

from ._output import error_text, failure, last_object, reply, tokens
from ._routes import MODEL_ADDRESSES, routes_in
from ._shapes import Account, Call, Cli, Command, Exit, Outage, Reply, Route

_ISOLATION_FLAGS = (
    *("-p", "--safe-mode", "--tools", "", "--strict-mcp-config", "--disable-slash-commands"),
    *("--no-session-persistence", "--output-format", "json"),
)
# Without the first, `@path` sends that file even with no tools. Without the second, a 429 is long retried.
_ENVIRONMENT = {"CLAUDE_CODE_DISABLE_ATTACHMENTS": "1", "CLAUDE_CODE_MAX_RETRIES": "2"}
_ADDRESSES = {
    "ANTHROPIC_BASE_URL": MODEL_ADDRESSES["ANTHROPIC_BASE_URL"],
    "ANTHROPIC_AWS_BASE_URL": ("ANTHROPIC_AWS_API_KEY",),
    "ANTHROPIC_BEDROCK_BASE_URL": ("AWS_BEARER_TOKEN_BEDROCK", "ANTHROPIC_AUTH_TOKEN"),
    "ANTHROPIC_BEDROCK_MANTLE_BASE_URL": ("AWS_BEARER_TOKEN_BEDROCK", "ANTHROPIC_AUTH_TOKEN"),
    "ANTHROPIC_FOUNDRY_BASE_URL": ("ANTHROPIC_FOUNDRY_API_KEY", "ANTHROPIC_FOUNDRY_AUTH_TOKEN"),
    "ANTHROPIC_VERTEX_BASE_URL": ("ANTHROPIC_AUTH_TOKEN",),
}


def _build(call: Call) -> Command | Outage:
    if call.probes["help"].code:
        return Outage("missing", f"`claude --help` failed: {error_text(call.probes['help'])}", sent=False)
    if "--safe-mode" not in call.probes["help"].stdout:
        return Outage("missing", "this version cannot isolate a call; run `claude update`", sent=False)
    model = (f"--model={call.model}",) if call.model else ()
    arguments = (*_ISOLATION_FLAGS, "--system-prompt-file", f"{call.folder}/system.md", *model)
    return Command(arguments, call.prompt, _ENVIRONMENT, {"system.md": call.system})


def _routes(variables: Mapping[str, str], config: str) -> list[Route]:
    """Its routes. The `env` of settings.json overrides the environment, and a key there needs no other."""
    table = last_object(config, "env").get("env")
    own = {name: str(value) for name, value in table.items() if value} if isinstance(table, dict) else {}
    addresses = {name: () if own.keys() & set(keys) else keys for name, keys in _ADDRESSES.items()}
    if last_object(config, "apiKeyHelper").get("apiKeyHelper"):
        addresses["ANTHROPIC_BASE_URL"] = ()
    return routes_in(addresses, {**variables, **own})


def _read(ended: Exit) -> Reply | Outage:
    result = last_object(ended.stdout, "is_error")
    # `subtype` says "success" even for an error.
    if ended.code or result.get("is_error", True):
        message = str(result.get("result") or error_text(ended))
        if message.startswith("Not logged in"):
            return Outage("login", message, sent=False)
        return failure(message, result.get("api_error_status"))
    usage = result.get("usage")
    input_tokens = tokens(usage, "input_tokens", "cache_read_input_tokens", "cache_creation_input_tokens")
    return reply(result.get("result"), input_tokens, tokens(usage, "output_tokens"))


def _account(call: Call) -> Account:
    status = last_object(call.probes["status"].stdout, "loggedIn")
    if not status.get("loggedIn"):
        return Account(False if status else None)
    if source := status.get("apiKeySource"):
        return Account(True, f"the API key from {source}")
    parts = (status.get(name) for name in ("authMethod", "subscriptionType", "email"))
    return Account(True, ", ".join(str(part) for part in parts if part))


CLI = Cli(
    program="claude",
    build=_build,
    read=_read,
    account=_account,
    probes={"help": ("--help",)},
    status=("auth", "status"),
    keys=("ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "AWS_BEARER_TOKEN_BEDROCK"),
    addresses=_ADDRESSES,
    routes=_routes,
    login=("auth", "login"),
    logout=("auth", "logout"),
    by_hand="Export ANTHROPIC_API_KEY and set `use_api_keys = true`.",
)
