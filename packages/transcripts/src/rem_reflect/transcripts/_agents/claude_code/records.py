"""The parts of Claude Code's records that are read. Bulky fields stay Raw until they are needed."""

from msgspec import Raw, Struct
from msgspec.json import Decoder

from ..._decoding import ABSENT, Code, Count, Stamp

READ = frozenset({"user", "assistant", "attachment", "system", "queue-operation"})
IGNORED = frozenset(
    {
        "agent-color", "agent-name", "agent-setting", "ai-title", "api-request", "api-request-blob",
        "api-request-route", "api-request-shape", "atis-latch", "attribution-snapshot", "bridge-session",
        "call-started", "content-replacement", "cost-state", "custom-title", "declined-call",
        "file-history-delta", "file-history-snapshot", "frame-link", "last-prompt", "mode",
        "permission-mode", "pr-link", "progress", "relocated", "result", "started", "summary", "tag",
        "tools-used", "worktree-state",
    }
)  # fmt: skip


class Block(Struct, gc=False):
    type: str = ""
    text: Raw = ABSENT
    id: str = ""
    name: str = ""
    input: Raw = ABSENT
    tool_use_id: str = ""
    content: Raw = ABSENT
    is_error: bool | None = None


class OutputDetails(Struct, gc=False):
    thinking_tokens: Count | None = None


class Tokens(Struct, gc=False):
    input_tokens: Count | None = None
    cache_read_input_tokens: Count | None = None
    cache_creation_input_tokens: Count | None = None
    output_tokens: Count | None = None
    output_tokens_details: OutputDetails | None = None
    iterations: Raw = ABSENT


class Iteration(Tokens, gc=False):
    """One step of a response, taken by its own model or by an advisor."""

    type: str = ""
    model: str | None = None


class Message(Struct, gc=False):
    content: str | list[Block | str] | None = None
    id: str | None = None
    model: str | None = None
    stop_reason: str | None = None
    usage: Tokens | None = None


class Origin(Struct, gc=False):
    kind: str = "human"


class Decision(Struct, gc=False):
    decision: str | None = None
    source: str | None = None


class Record(Struct, gc=False, rename="camel"):
    type: str
    uuid: str | None = None
    parent_uuid: str | None = None
    timestamp: Stamp = None
    session_id: str | None = None
    agent_id: str | None = None
    is_sidechain: bool | None = None
    cwd: str | None = None
    git_branch: str | None = None
    version: str | None = None
    entrypoint: str | None = None
    message: Message | None = None
    attribution_skill: str | None = None
    is_meta: bool | None = None
    is_compact_summary: bool | None = None
    origin: Origin | None = None
    prompt_source: str | None = None
    scheduled_task_id: str | int | None = None
    tool_use_result: Raw = ABSENT
    permission_decision: Decision | None = None
    tool_denial_kind: str | None = None
    tool_denial_by_person: bool | None = None
    tool_call_ended: str | None = None
    attachment: Raw = ABSENT
    subtype: str | None = None
    operation: str | None = None
    content: Raw = ABSENT


class Typed(Struct, gc=False):
    type: str


class Target(Struct, gc=False, rename={"unsandboxed": "dangerouslyDisableSandbox"}):
    unsandboxed: bool | str | None = None
    command: str = ""
    file_path: str = ""
    notebook_path: str = ""
    pattern: str = ""
    url: str = ""
    query: str = ""
    skill: str = ""
    subagent_type: str = ""
    path: str = ""


class Timer(Struct, gc=False):
    prompt: str


class Hook(Struct, gc=False, rename="camel"):
    command: str | None = None
    duration_ms: Code | None = None


class Attachment(Hook, gc=False, rename="camel"):
    prompt: Raw = ABSENT
    command_mode: str | None = None
    origin: Origin | None = None
    is_meta: bool | None = None
    hook_name: str = ""
    hook_event: str = ""
    exit_code: Code | None = None
    blocking_error: Hook | str | None = None


class StopSummary(Struct, gc=False, rename="camel"):
    hook_infos: list[Hook] = []
    hook_errors: list[str] = []


class Option(Struct, gc=False):
    label: str = ""


class Question(Struct, gc=False):
    options: list[Option] = []


class Answers(Struct, gc=False):
    questions: list[Question]
    answers: dict[str, str]


RECORD = Decoder(Record)
TYPED = Decoder(Typed)
ITERATIONS = Decoder(list[Iteration])
TARGET = Decoder(Target)
TIMER = Decoder(Timer)
ATTACHMENT = Decoder(Attachment)
STOP_SUMMARY = Decoder(StopSummary)
ANSWERS = Decoder(Answers)
