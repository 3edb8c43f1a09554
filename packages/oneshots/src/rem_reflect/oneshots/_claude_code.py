"""Claude Code: `claude -p` in safe mode, which keeps the owner's login and model and nothing else."""

from ._output import error_text, failure, last_object, reply, tokens
from ._shapes import Account, Call, Cli, Command, Exit, Outage, Reply

_ISOLATION_FLAGS = (
    *("-p", "--safe-mode", "--tools", "", "--strict-mcp-config", "--disable-slash-commands"),
    *("--no-session-persistence", "--output-format", "json"),
)
# Without the first, `@path` sends that file even with no tools. Without the second, a 429 is long retried.
_ENVIRONMENT = {"CLAUDE_CODE_DISABLE_ATTACHMENTS": "1", "CLAUDE_CODE_MAX_RETRIES": "2"}


def _build(call: Call) -> Command | Outage:
    if call.probes["help"].code:
        return Outage("missing", f"`claude --help` failed: {error_text(call.probes['help'])}", sent=False)
    if "--safe-mode" not in call.probes["help"].stdout:
        return Outage("missing", "this version cannot isolate a call; run `claude update`", sent=False)
    model = (f"--model={call.model}",) if call.model else ()
    return Command((*_ISOLATION_FLAGS, "--system-prompt", call.system, *model), call.prompt, _ENVIRONMENT)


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
    login=("auth", "login"),
    logout=("auth", "logout"),
    by_hand="Export ANTHROPIC_API_KEY and set `use_api_keys = true`.",
)
