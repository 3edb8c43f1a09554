"""Turns coding agents' transcripts into typed events, resumably and without I/O."""

from ._call_keys import without_place as without_place
from ._chats import attributed as attributed
from ._events import ANSWER_KEY_END as ANSWER_KEY_END
from ._events import ChatMessage as ChatMessage
from ._events import (
    Denier,
    Event,
    HookRun,
    Outcome,
    Prompt,
    Reply,
    Retracted,
    SessionInfo,
    SkillLoad,
    ToolCall,
    ToolKind,
    ToolResult,
    Usage,
    Via,
)
from ._events import Told as Told
from ._formats import Reading, State
from ._moments import moments as moments
from ._reading import Format, read, started_at
from ._rows import RowFormat, read_rows

__all__ = [
    "Denier",
    "Event",
    "Format",
    "HookRun",
    "Outcome",
    "Prompt",
    "Reading",
    "Reply",
    "Retracted",
    "RowFormat",
    "SessionInfo",
    "SkillLoad",
    "State",
    "ToolCall",
    "ToolKind",
    "ToolResult",
    "Usage",
    "Via",
    "read",
    "read_rows",
    "started_at",
]
