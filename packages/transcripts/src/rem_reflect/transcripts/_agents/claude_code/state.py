"""What the reader remembers between lines, and where in the transcript it is."""

from typing import Literal

from msgspec import Struct, field

from ..._call_keys import CallKeys


class Memory(Struct, omit_defaults=True):
    sessions: dict[str, int] = {}
    """The checksum of each described session's starting folder; 0 while that is unknown."""
    main: str = ""
    sidechains: dict[str, str] = {}
    """The session of recent sidechain records, by uuid."""
    awaited: dict[str, str] = {}
    """Calls whose successful result matters: "shell", "question", or "/" and a skill's name."""
    call_keys: CallKeys = field(default_factory=CallKeys)
    usage: tuple[str, int] = ("", 0)
    skill: tuple[str, str] | None = None
    """The key and name of the skill whose body may come next."""
    queued: dict[str, tuple[str, bool]] = {}
    """By key: the text's digest, and whether the running turn may have absorbed it."""
    dequeued: bool = False
    driver: Literal["", "person", "script"] = ""
    """Who drives the main session, once a turn has shown it."""
    in_conductor: bool = False
    replied_at: float | None = None
    timers: dict[str, bool] = {}
    """Digests of the prompts that the agent has scheduled."""
    timer_fired: bool = False
    stop_hooks: dict[str, bool] = {}
    """Digests of the Stop hooks that attachments have reported since the last summary."""


class Place(Struct):
    """The record that is being read."""

    session: str = ""
    subagent: bool = False
    line: int = 0
    at: float | None = None
