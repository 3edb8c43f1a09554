"""The inputs and results of a model call, and the description of an agent's CLI."""

from collections.abc import Callable, Mapping
from typing import Literal

from msgspec import Struct

Kind = Literal["missing", "login", "limit", "timeout", "error"]
Arguments = tuple[str, ...]

MARK = "[sno-oneshot]"
"""Starts every prompt, so that readers skip the session and no CLI sees a slash command."""


class Reply(Struct, frozen=True):
    text: str
    input_tokens: int | None = None
    """Cached tokens included."""
    output_tokens: int | None = None


class Outage(Struct, frozen=True):
    """Why a call gave no reply."""

    kind: Kind
    reason: str
    """May hold a CLI's own words, so redact it before it is cut or shown."""
    sent: bool = True
    """False when nothing left the machine."""


class CutOff(Outage, frozen=True):
    """The model ran out of room before the end of its reply."""

    start: str = ""
    """The reply as far as it got."""


class Exit(Struct, frozen=True):
    """The exit code and output of a finished process."""

    code: int
    stdout: str = ""
    stderr: str = ""


class Account(Struct, frozen=True):
    logged_in: bool | None
    """None if the CLI cannot tell without a model call."""
    pays: str = ""
    """The plan or key that a call would be billed to."""


class Route(Struct, frozen=True):
    """An address that the owner has told a CLI to send its calls to."""

    setting: str
    """The variable or setting that holds the address."""
    url: str
    keys: tuple[str, ...]
    """The environment variables that may hold its key."""


class Call(Struct, frozen=True):
    """A question, with the facts about this machine that are needed to build its command."""

    system: str
    prompt: str
    model: str | None = None
    seconds: float = 600
    folder: str = "."
    """Where the command's files will be written."""
    empty_folder: str = "."
    probes: dict[str, Exit] = {}
    """The result of each command in `Cli.probes`."""
    keys: tuple[str, ...] = ()
    """The names of the API keys that the CLI will see."""
    config_path: str = ""
    config: str = ""
    """The text of the agent's own settings file."""
    interpreter: str | None = None
    """The interpreter that runs the CLI, if it is a script and `Cli.find_interpreter` found one."""
    is_batch_file: bool = False
    """The CLI is a `.cmd` or `.bat` file, as npm installs on Windows, so cmd.exe reads its arguments."""


class Command(Struct, frozen=True):
    arguments: Arguments
    stdin: str = ""
    environment: dict[str, str] = {}
    files: dict[str, str] = {}
    program: str | None = None
    """A program to start instead of the CLI."""


class Cli(Struct, frozen=True, kw_only=True):
    """How to call one agent's CLI. Each agent's module has one, named `CLI`."""

    program: str
    build: Callable[[Call], Command | Outage]
    read: Callable[[Exit], Reply | Outage]
    account: Callable[[Call], Account]
    """Says who is logged in, from the output of the `status` command if there is one."""
    probes: dict[str, Arguments] = {}
    """Commands to run before a call. None of them asks a model."""
    status: Arguments | None = None
    signs: str = ""
    """The characters that make this CLI attach a file or a skill."""
    longest: float = float("inf")
    """The longest that a call may take, in seconds."""
    keys: tuple[str, ...] | None = None
    """The environment variables that it reads an API key from. None means any of them."""
    login: Arguments | None = None
    login_with_key: Arguments | None = None
    """Takes the key on standard input."""
    logout: Arguments | None = None
    logs_in_to: Callable[[Call], str | None] | None = None
    """Returns the model provider to append to the three commands above, for a CLI that needs one."""
    by_hand: str = ""
    """Instructions for logging in or out, shown when the CLI has no command for it."""
    takes_system_prompt: bool = True
    """If False, the system prompt is put at the start of the message."""
    may_hang_after_reply: bool = False
    """It sometimes keeps running after printing its reply, so a call that timed out may have succeeded."""
    find_interpreter: Callable[[str], str | None] | None = None
    """Given the start of the program's file, returns the value for `Call.interpreter`."""
    addresses: Mapping[str, tuple[str, ...]] = {}
    """The variables that it reads an address from, each with those that hold the key for it."""
    routes: Callable[[Mapping[str, str], str], list[Route]] | None = None
    """Given the environment and the text of its settings, returns its routes, if settings can name one."""
    choices: tuple[str, ...] = ()
    """The variables of its own that choose its service or model. The daily run keeps them, so none is a secret."""
