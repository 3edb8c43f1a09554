"""What goes into a call, what comes out, and what an agent's file has to say about its CLI."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct

Kind = Literal["missing", "login", "limit", "timeout", "error"]
Arguments = tuple[str, ...]

MARK = "[sno-oneshot]"
"""Opens every prompt. Readers skip a session that begins so, and no CLI takes it for a slash command."""


class Reply(Struct, frozen=True):
    text: str
    input_tokens: int | None = None
    """Cached tokens included."""
    output_tokens: int | None = None


class Outage(Struct, frozen=True):
    kind: Kind
    reason: str
    """May hold a CLI's own words, so redact it before it is cut or shown."""
    sent: bool = True
    """False when nothing left the machine."""


class Exit(Struct, frozen=True):
    code: int
    stdout: str = ""
    stderr: str = ""


class Account(Struct, frozen=True):
    logged_in: bool | None
    """None where the CLI cannot tell without a model call."""
    pays: str = ""


class Call(Struct, frozen=True):
    """A question, and what was found out on the machine in order to ask it."""

    system: str
    prompt: str
    model: str | None = None
    seconds: float = 600
    folder: str = "."
    """Where the command's files will be written."""
    empty_folder: str = "."
    probes: dict[str, Exit] = {}
    """How each of the CLI's `probes` ended."""
    keys: tuple[str, ...] = ()
    """The names of the API keys that the CLI will see."""
    config_path: str = ""
    config: str = ""
    """The text of the agent's own settings file."""
    interpreter: str | None = None


class Command(Struct, frozen=True):
    arguments: Arguments
    stdin: str = ""
    environment: dict[str, str] = {}
    files: dict[str, str] = {}
    program: str | None = None
    """Started in place of the CLI."""


class Cli(Struct, frozen=True, kw_only=True):
    program: str
    build: Callable[[Call], Command | Outage]
    read: Callable[[Exit], Reply | Outage]
    account: Callable[[Call], Account]
    """Reads the probe "status", where there is one."""
    probes: dict[str, Arguments] = {}
    """Commands to run before a call. None of them asks a model."""
    status: Arguments | None = None
    signs: str = ""
    """The characters that make this CLI attach a file or a skill."""
    longest: float = float("inf")
    """The most seconds that a call may take."""
    keys: tuple[str, ...] | None = None
    """The variables whose key it would use; None for any."""
    login: Arguments | None = None
    login_with_key: Arguments | None = None
    """Takes the key on standard input."""
    logout: Arguments | None = None
    logs_in_to: Callable[[Call], str | None] | None = None
    """Gives the last word of those three commands, where they must name a model provider."""
    by_hand: str = ""
    """How to log in or out where there is no command for it."""
