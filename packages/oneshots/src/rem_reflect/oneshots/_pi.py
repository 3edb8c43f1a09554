"""pi: `pi -p` with everything of the owner's turned off but the model and its login."""

from ._output import error_text, failure, last_object, reply
from ._routes import MODEL_ADDRESSES
from ._shapes import Account, Call, Cli, Command, Exit, Outage, Reply

# Not `--mode json`, in which a provider's error exits 0.
_ISOLATION_FLAGS = (
    *("-p", "--no-session", "--no-tools", "--no-extensions", "--no-skills", "--no-prompt-templates"),
    *("--no-themes", "--no-context-files", "--no-approve", "--offline"),
    # Without this the owner's APPEND_SYSTEM.md is sent.
    *("--append-system-prompt", ""),
)


def _build(call: Call) -> Command | Outage:
    model = ("--model", call.model) if call.model else ()
    arguments = (*_ISOLATION_FLAGS, "--system-prompt", f"{call.folder}/system.md", *model)
    return Command(arguments, call.prompt, files={"system.md": call.system})


def read(ended: Exit) -> Reply | Outage:
    if not ended.code:
        return reply(ended.stdout)
    if "No API key found" in ended.stderr:
        return Outage("login", "no login or API key was found for its model", sent=False)
    return failure(error_text(ended).removeprefix("Working..."))


def _default_provider(call: Call) -> str | None:
    """The provider to log in to. None for a version without `pi auth`, which would take that as a prompt."""
    name = last_object(call.config, "defaultProvider").get("defaultProvider")
    return name if isinstance(name, str) and "pi auth <command>" in call.probes["status"].stdout else None


CLI = Cli(
    program="pi",
    build=_build,
    read=read,
    account=lambda call: Account(None, "the provider of its default model"),
    status=("--help",),
    login=("auth", "login"),
    logout=("auth", "logout"),
    logs_in_to=_default_provider,
    addresses=MODEL_ADDRESSES,
    by_hand="Start `pi` and type /login or /logout.",
)
