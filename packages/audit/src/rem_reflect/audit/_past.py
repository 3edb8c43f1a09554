"""A past session, as the replay needs it."""

from typing import Literal, TypeAlias

from msgspec import Struct

Kind: TypeAlias = Literal["prompt", "remark", "reply", "shell", "edit", "skill", "other", "finish"]
"""A prompt starts a turn. A remark is the owner's words within one, such as a reason for refusing a call."""


class Step(Struct, frozen=True, gc=False):
    """Something that the owner, the agent or a subagent said or did."""

    kind: Kind
    text: str
    """The owner's words, a command, a path or a skill's name. The store may have cut it short."""
    file: str = ""
    line: int = 0
    at: float = 0
    outcome: str | None = None
    """How a call ended, or None if that was not recorded."""
    tool: str = ""
    cwd: str = ""
    subagent: str = ""
    """The subagent's session, if it is not the main agent's step."""
    source: str = ""
    key: int = 0
    """With `source`, it finds a call in its transcript."""
    arguments: dict[str, object] | None = None
    """A call's whole input, once it has been read from the transcript. It is not redacted."""


class PastSession(Struct, frozen=True):
    agent: str
    name: str
    project: str
    cwd: str
    threads: list[list[Step]]
    """The main agent's steps and then each subagent's, each in its own order."""
