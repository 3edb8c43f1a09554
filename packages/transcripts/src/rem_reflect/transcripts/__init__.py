"""Turns coding agents' transcripts into typed events, resumably and without I/O."""

from ._events import (
    Denier,
    Event,
    HookRun,
    Outcome,
    Prompt,
    Reply,
    SessionInfo,
    SkillLoad,
    ToolCall,
    ToolKind,
    ToolResult,
    Usage,
    Via,
)

__all__ = [
    "Denier",
    "Event",
    "HookRun",
    "Outcome",
    "Prompt",
    "Reply",
    "SessionInfo",
    "SkillLoad",
    "ToolCall",
    "ToolKind",
    "ToolResult",
    "Usage",
    "Via",
]
