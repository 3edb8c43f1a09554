"""Named tuples, not msgspec structs: importing msgspec would double the time that every prompt waits."""

from typing import NamedTuple


class Lesson(NamedTuple):
    id: str
    trigger: str
    advice: str


class Request(NamedTuple):
    """What an agent told a hook, in no agent's form."""

    session: str = ""
    cwd: str = ""
    prompt: str = ""
    transcript: str = ""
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
    """The hook's event, or `read` for a lesson that was read in full."""
    at: float
    ids: tuple[str, ...]
