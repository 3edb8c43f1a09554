"""The data that hooks work with, as named tuples.

msgspec would double the time that every prompt waits, and `typing` adds a tenth.
"""

from collections import namedtuple


class Lesson(namedtuple("Lesson", "id trigger advice signature trial by_sno", defaults=["{}", False, False])):
    id: str
    trigger: str
    advice: str
    signature: str
    """JSON, decoded only where a command is matched."""
    trial: bool
    by_sno: bool
    """It is in force because Sno verified it, and the owner has given no verdict."""

    @property
    def marked_id(self) -> str:
        """The id, with a mark if the owner has not accepted the lesson."""
        return f"{self.id} (verified by Sno, no verdict from the owner)" if self.by_sno else self.id


class Rule(namedtuple("Rule", "lesson sentence guard")):
    """An accepted lesson with its check."""

    lesson: Lesson
    sentence: str
    guard: bool
    """It stops a call every time, not only once."""


class Stop(namedtuple("Stop", "moment key call at offset")):
    """Something that a check did in this turn."""

    moment: str
    """`stopped`, `override` or `sent-back`."""
    key: str
    """Names the lesson, the agent, and the command or path."""
    call: str
    at: float
    offset: int
    """How long the transcript was at that moment, or -1 if there is none."""


class Memory(namedtuple("Memory", "id text category")):
    id: str
    text: str
    category: str


class Chat(namedtuple("Chat", "platform sender direct owners", defaults=["", "", False, ()])):
    """Where a turn came from. With no platform and no sender, nobody knows who will read the answer."""

    platform: str
    sender: str
    direct: bool | None
    """Only the sender reads the answer. None where the agent's database must be asked."""
    owners: tuple[str, ...]
    """The sender ids that the agent's own settings give as the owner's."""


class FileEdit(namedtuple("FileEdit", "path added removed whole", defaults=["", "", False])):
    """One file that a tool writes, changes or deletes."""

    path: str
    """As the agent gave it: absolute, or relative to the request's `cwd`."""
    added: str
    removed: str
    """The text that `added` replaces."""
    whole: bool
    """`added` replaces all that the file holds."""


class Request(
    namedtuple(
        "Request",
        "session cwd prompt transcript source tool command output failed may_open silent continued chat"
        " other_tool edits skill call subagent interrupted like_calls_share_id",
        defaults=["", "", "", "", "", "", "", "", None, False, False, False, None,
                  False, (), "", "", "", False, False],
    )
):  # fmt: skip
    """What an agent told a hook, in the form that all agents share."""

    session: str
    cwd: str
    prompt: str
    transcript: str
    source: str
    """Why a session starts, such as `resume` or `compact`."""
    tool: str
    command: str
    """For a tool other than the shell, its input as text."""
    output: str
    failed: bool | None
    """None where the agent does not say."""
    may_open: bool
    """The answer to this prompt includes the opening block, unless the session has had it."""
    silent: bool
    """The hook must say nothing, as the agent would show the answer twice or to the wrong reader."""
    continued: bool
    """The turn that is ending was itself started by a Stop hook."""
    chat: Chat | None
    """None where the owner is at this machine, and alone reads the answer."""
    other_tool: bool
    """The tool is no shell, so `command` must not be read as a command line."""
    edits: tuple[FileEdit, ...]
    """What an edit tool changes. Edits in a shell command are found by the checks themselves."""
    skill: str
    """The skill that this call loads."""
    call: str
    """The call's id, the same before the call and with its result."""
    subagent: str
    """The id of the subagent that makes the call. `session` is then its parent's, where the agent says."""
    interrupted: bool
    """The owner cut this call or turn short."""
    like_calls_share_id: bool
    """`call` is made from the call's input, so a repeat of the call has it too."""


class Block(namedtuple("Block", "text ids dropped", defaults=["", (), ()])):
    """Text for an agent, and the ids of what it holds and of what did not fit."""

    text: str
    ids: tuple[str, ...]
    dropped: tuple[str, ...]


class Delivery(namedtuple("Delivery", "agent session moment at ids subagent", defaults=[""])):
    agent: str
    session: str
    moment: str
    """`session-start`, `prompt`, `tool-failed`, `guard`, `withheld` (by a trial), `read` (in full),
    `lookup` (Sno's one chance to choose), `ask` (for offers) or `stop` (a turn that could not be read).

    Checks add `stopped` (a call, once), `override` (the same call went through when it was repeated) and
    `sent-back` (at the end of a turn). Like `guard`, each is one record for one call or turn, with the ids of
    all the lessons that it broke."""
    at: float
    ids: tuple[str, ...]
    subagent: str
    """The subagent that was told, in which case the session itself was not."""
