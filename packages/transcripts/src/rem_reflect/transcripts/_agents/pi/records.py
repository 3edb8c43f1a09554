"""The parts of pi's and omp's entries that are read. Bulky fields stay Raw until they are needed."""

from msgspec import Raw, Struct
from msgspec.json import Decoder

from ..._decoding import ABSENT, Count, Stamp

READ = frozenset({"session", "session_init", "message", "custom_message"})
IGNORED = frozenset(
    {
        "branch_summary", "compaction", "context_edit", "credential_pin", "custom", "label",
        "mcp_tool_selection", "mode_change", "model_change", "model_usage", "reset_boundary",
        "service_tier_change", "session_info", "thinking_level_change", "title", "title_change",
        "ttsr_injection", "usage",
    }
)  # fmt: skip
# `hookMessage` is what format 2 calls an extension's message.
IGNORED_ROLES = frozenset(
    {
        "bashExecution", "branchSummary", "compactionSummary", "custom", "developer", "fileMention",
        "hookMessage", "pythonExecution", "system",
    }
)  # fmt: skip


class Block(Struct, gc=False):
    type: str = ""
    text: Raw = ABSENT
    id: str = ""
    name: str = ""
    arguments: Raw = ABSENT


class Tokens(Struct, gc=False, rename="camel"):
    input: Count | None = None
    output: Count | None = None
    cache_read: Count | None = None
    cache_write: Count | None = None
    reasoning: Count | None = None
    reasoning_tokens: Count | None = None


class Message(Struct, gc=False, rename="camel"):
    role: str
    content: Raw = ABSENT
    timestamp: Stamp = None
    attribution: str | None = None
    synthetic: bool | None = None
    custom_type: str | None = None
    model: str | None = None
    usage: Raw = ABSENT
    stop_reason: str | None = None
    tool_call_id: str = ""
    is_error: bool | None = None
    details: Raw = ABSENT
    nested_calls: Raw = ABSENT


class NestedCall(Struct, gc=False):
    name: str = ""
    arguments: Raw = ABSENT
    status: str = ""
    error: str | None = None


class NestedCalls(Struct, gc=False):
    calls: list[NestedCall] = []


class Entry(Struct, gc=False, rename="camel"):
    type: str
    id: str | None = None
    timestamp: Stamp = None
    message: Message | None = None
    cwd: str | None = None
    parent_session: str | None = None
    branched_from: str | None = None
    custom_type: str | None = None
    attribution: str | None = None
    details: Raw = ABSENT


class Typed(Struct, gc=False):
    type: str


class Target(Struct, gc=False):
    command: str | None = None
    pattern: str | None = None
    url: str | None = None
    query: str | None = None
    path: str | None = None
    file_path: str | None = None
    agent: str | None = None
    cwd: str | None = None


class Details(Struct, gc=False, rename="camel"):
    name: str = ""
    path: str = ""
    args: str | None = None
    prompt: str | None = None
    resolved_path: str = ""


ENTRY = Decoder(Entry)
TYPED = Decoder(Typed)
CONTENT: Decoder[str | list[Block] | None] = Decoder(str | list[Block] | None)
TOKENS = Decoder(Tokens)
TARGET = Decoder(Target)
NESTED = Decoder(NestedCalls)
DETAILS = Decoder(Details)
