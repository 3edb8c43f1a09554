"""The parts of OpenClaw's transcript events that are read."""

from msgspec import Raw, Struct, field
from msgspec.json import Decoder

from ..._decoding import ABSENT, Code, Count, Stamp, try_decode

IGNORED = frozenset(
    (
        *("compaction", "reset", "model_change", "thinking_level_change", "custom", "custom_message"),
        *("branch_summary", "label", "session_info", "leaf"),
    )
)
IGNORED_ROLES = frozenset(("system", "bashExecution", "compactionSummary", "branchSummary"))


class Tokens(Struct, rename="camel"):
    input: Count = 0
    output: Count = 0
    cache_read: Count = 0
    cache_write: Count = 0


class Transport(Struct):
    channel: str | None = None


class Sender(Struct, rename="camel"):
    sender_is_owner: bool | None = None
    sender_id: str | int | None = None
    transport: Transport | None = None


class Provenance(Struct):
    kind: str = ""


class Message(Struct, rename="camel"):
    role: str = ""
    content: Raw = ABSENT
    model: str | None = None
    usage: Raw = ABSENT
    tool_call_id: str | None = None
    is_error: bool | None = None
    details: Raw = ABSENT
    custom_type: str | None = None
    provenance: Provenance | None = None
    sender: Sender | None = field(default=None, name="__openclaw")


class Entry(Struct):
    type: str = ""
    id: str | None = None
    timestamp: Stamp = None
    cwd: str | None = None
    message: Raw = ABSENT


class Block(Struct):
    type: str = ""
    id: str | None = None
    name: str | None = None
    arguments: Raw = ABSENT


class Details(Struct, rename="camel"):
    status: str | None = None
    exit_code: Code | None = None
    cwd: str | None = None


class Nested(Struct, rename="camel"):
    parent_tool_call_id: str | None = None
    tool_call_id: str | None = None
    tool_name: str = ""
    input: Raw = ABSENT
    result: Message = field(default_factory=Message)
    is_error: bool | None = None


ENTRY, MESSAGE, TOKENS = Decoder(Entry), Decoder(Message), Decoder(Tokens)
BLOCKS, DETAILS, NESTED = Decoder(list[Block]), Decoder(Details), Decoder(Nested)


class _Answers(Struct):
    answers: dict[str, list[str]]


class _Answered(Struct):
    answers: _Answers


_ANSWERED = Decoder(_Answered)


def answers_in(output: str) -> list[str]:
    """The answers in the output of `ask_user`, which ends with them as JSON."""
    found = try_decode(_ANSWERED, output[output.rfind("\n{") + 1 :])
    return [text for texts in found.answers.answers.values() for text in texts] if found else []
