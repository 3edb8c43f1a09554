"""The parts of Copilot CLI's events that are read. It publishes them all in `session-events.schema.json`."""

from msgspec import Raw, Struct
from msgspec.json import Decoder

from ..._decoding import ABSENT, Code, Count, Stamp

FAMILIES = frozenset(
    {
        "abort", "assistant", "external_tool", "hook", "human_response", "mcp", "model", "permission",
        "session", "skill", "subagent", "system", "tool", "tool_search", "user",
    }
)  # fmt: skip
"""What a known type has before its dot."""


class Record(Struct, gc=False, rename="camel"):
    type: str
    id: str | None = None
    timestamp: Stamp = None
    agent_id: str | None = None
    """The subagent whose record this is."""
    data: Raw = ABSENT


class Place(Struct, gc=False):
    cwd: str | None = None
    branch: str | None = None


class Request(Struct, gc=False, rename="camel"):
    tool_call_id: str = ""
    name: str = ""
    arguments: Raw = ABSENT
    mcp_server_name: str | None = None
    mcp_tool_name: str | None = None


class Tokens(Struct, gc=False, rename="camel"):
    """`input_tokens` includes those of the cache."""

    model: str | None = None
    input_tokens: Count | None = None
    cache_read_tokens: Count | None = None
    cache_write_tokens: Count | None = None
    output_tokens: Count | None = None
    reasoning_tokens: Count | None = None

    @property
    def counts(self) -> list[int]:
        cached = (self.cache_read_tokens, self.cache_write_tokens)
        return [each or 0 for each in (self.input_tokens, *cached, self.output_tokens, self.reasoning_tokens)]


class Requests(Struct, gc=False):
    count: Count = 0


class ModelTotals(Struct, gc=False):
    requests: Requests | None = None
    usage: Tokens | None = None


class Result(Struct, gc=False):
    content: str | None = None


class Error(Struct, gc=False):
    message: str | None = None
    code: str | None = None


class ShellExecution(Struct, gc=False, rename="camel"):
    exit_code: Code | None = None


class Data(Struct, gc=False, rename="camel"):
    """The fields of every type that is read."""

    session_id: str | None = None
    copilot_version: str | None = None
    context: Place | None = None
    detached_from_spawning_parent_session_id: str | None = None
    parent_tool_call_id: str | None = None
    content: str | None = None
    source: str | None = None
    delivery: str | None = None
    is_autopilot_continuation: bool | None = None
    tool_requests: list[Request] | None = None
    tool_call_id: str = ""
    success: bool | None = None
    result: Result | None = None
    error: Error | None = None
    shell_execution: ShellExecution | None = None
    usage: Tokens | None = None
    model_metrics: dict[str, ModelTotals] | None = None
    name: str = ""
    path: str | None = None
    trigger: str | None = None
    hook_type: str = ""
    output: Raw = ABSENT
    reason: str | None = None


class HookOutput(Struct, gc=False):
    decision: str | None = None
    reason: str | None = None


class Target(Struct, gc=False):
    command: str | None = None
    pattern: str | None = None
    url: str | None = None
    query: str | None = None
    path: str | None = None
    skill: str | None = None
    agent_type: str | None = None
    input: str | None = None


RECORD = Decoder(Record)
DATA = Decoder(Data)
HOOK_OUTPUT = Decoder(HookOutput)
TARGET: Decoder[Target | str] = Decoder(Target | str)
