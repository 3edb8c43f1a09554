"""The parts of Codex's records that are read. Bulky fields stay Raw until they are needed."""

from typing import Generic, TypeVar

from msgspec import Raw, Struct
from msgspec.json import Decoder

from ..._decoding import ABSENT, Code, Count, Stamp

T = TypeVar("T")

CALLS = frozenset({"function_call", "custom_tool_call", "local_shell_call"})
OUTPUTS = frozenset({"function_call_output", "custom_tool_call_output"})
# Before there were items, each ending had an event of its own.
ENDINGS = {
    "exec_command_end": "CommandExecution",
    "patch_apply_end": "FileChange",
    "mcp_tool_call_end": "McpToolCall",
}
# The first versions wrote these with no envelope around them.
BARE = CALLS | OUTPUTS | {"message", "reasoning"}
ENVELOPES = frozenset({"response_item", "event_msg"})
READ = (
    CALLS | OUTPUTS | {*ENDINGS, "message", "user_message", "item_completed", "token_count", "turn_aborted"}
)
READ_WHOLE = frozenset({"session_meta", "turn_context", "token_usage_record"})
IGNORED = frozenset({"compacted", "world_state", "inter_agent_communication_metadata"})


class Tokens(Struct, gc=False):
    input_tokens: Count = 0
    cached_input_tokens: Count | None = None
    cache_write_input_tokens: Count | None = None
    output_tokens: Count = 0
    reasoning_output_tokens: Count | None = None


class Totals(Struct, gc=False):
    total_token_usage: Tokens | None = None
    last_token_usage: Tokens | None = None


class Payload(Struct, gc=False):
    type: str = ""
    turn_id: str | None = None
    model: str | None = None
    role: str | None = None
    content: Raw = ABSENT
    message: Raw = ABSENT
    item: Raw = ABSENT
    call_id: str | None = None
    name: str | None = None
    namespace: str | None = None
    arguments: Raw = ABSENT
    input: Raw = ABSENT
    action: Raw = ABSENT
    output: Raw = ABSENT
    info: Totals | None = None
    usage: Tokens | None = None
    response_id: str | None = None


class Record(Struct, gc=False):
    type: str = ""
    timestamp: Stamp = None
    ordinal: int | None = None
    payload: Payload | None = None
    id: str | None = None
    record_type: str | None = None


class Typed(Struct, gc=False):
    type: str = ""


class Envelope(Struct, Generic[T]):
    payload: T


class Git(Struct, gc=False):
    branch: str | None = None
    repository_url: str | None = None


class Header(Struct, gc=False):
    id: str | None = None
    session_id: str | None = None
    cwd: str | None = None
    cli_version: str | None = None
    originator: str | None = None
    git: Git | None = None
    source: str | dict[str, Raw] | None = None
    thread_source: str | None = None
    parent_thread_id: str | None = None
    forked_from_id: str | None = None
    subagent_history_start_ordinal: Count | None = None


class _Spawn(Struct, gc=False):
    parent_thread_id: str | None = None


class Subagent(Struct, gc=False):
    thread_spawn: _Spawn


class Item(Struct, gc=False):
    """A finished item, or the older event that ends a call."""

    type: str = ""
    id: str = ""
    call_id: str = ""
    content: Raw = ABSENT
    command: list[str] | str | None = None
    source: str | None = None
    status: str | None = None
    success: bool | None = None
    exit_code: Code | None = None
    aggregated_output: Raw = ABSENT
    stderr: Raw = ABSENT
    result: Raw = ABSENT


class McpResult(Struct, gc=False, rename={"is_error": "isError", "ok": "Ok", "error": "Err"}):
    content: Raw = ABSENT
    is_error: bool | None = None
    ok: Raw = ABSENT
    error: str | None = None


class Exit(Struct, gc=False):
    exit_code: Code | None = None


class Printed(Exit, gc=False, kw_only=True):
    """A command's result as JSON: an old version's wrapping, or what a script printed."""

    output: str
    metadata: Exit | None = None
    session_id: Code | None = None


class ToolInput(Struct, gc=False):
    cmd: list[str] | str | None = None
    command: list[str] | str | None = None
    workdir: str | None = None
    working_directory: str | None = None
    input: str | None = None
    path: str | None = None
    file_path: str | None = None
    session_id: Code | str | None = None
    cell_id: Code | str | None = None
    sandbox_permissions: str | None = None
    with_escalated_permissions: bool | None = None

    @property
    def escalated(self) -> bool:
        """Whether the call asks to leave the sandbox or to widen it. Older versions have only the flag."""
        asked = self.sandbox_permissions in ("require_escalated", "with_additional_permissions")
        return asked or bool(self.with_escalated_permissions)


RECORD = Decoder(Record)
PAYLOAD = Decoder(Payload)
TYPED = Decoder(Typed)
TYPED_PAYLOAD = Decoder(Envelope[Typed])
HEADER = Decoder(Envelope[Header])
BARE_HEADER = Decoder(Header)
SUBAGENT = Decoder(Subagent)
ITEM = Decoder(Item)
ENDING = Decoder(Envelope[Item])
MCP_RESULT = Decoder(McpResult)
PRINTED = Decoder(Printed)
TOOL_INPUT = Decoder(ToolInput)
STRING = Decoder(str)
