"""Named tuples, not msgspec structs: importing msgspec would double the time that every prompt waits."""

from typing import NamedTuple


class Lesson(NamedTuple):
    id: str
    trigger: str
    advice: str
    signature: str = "{}"
    """JSON, decoded only where a command is matched."""
    trial: bool = False


class Request(NamedTuple):
    """What an agent told a hook, in no agent's form."""

    session: str = ""
    cwd: str = ""
    prompt: str = ""
    transcript: str = ""
    source: str = ""
    """Why a session starts, such as `resume` or `compact`."""
    tool: str = ""
    command: str = ""
    """For a tool other than the shell, its input as text."""
    output: str = ""
    failed: bool | None = None
    """None where the agent does not say."""
    may_open: bool = False
    """This prompt brings the index, unless the session has had it."""
    silent: bool = False
    """The agent would show our answer twice, or to the wrong reader."""


class Block(NamedTuple):
    """Text for an agent, and the ids of what it holds and of what did not fit."""

    text: str = ""
    ids: tuple[str, ...] = ()
    dropped: tuple[str, ...] = ()


class Delivery(NamedTuple):
    agent: str
    session: str
    moment: str
    """`session-start`, `prompt`, `tool-failed`, `guard`, `withheld` (by a trial) or `read` (in full)."""
    at: float
    ids: tuple[str, ...]
