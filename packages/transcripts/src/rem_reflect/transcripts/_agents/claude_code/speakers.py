"""Tells from a record's fields who is speaking: the owner, a script, or Claude Code itself.

Editors, desktop apps and scripts all send prompts through the SDK, so `promptSource: "sdk"` does not tell
them apart. `entrypoint` does, except that a third party's app has the same one as any program built on
the SDK's libraries. Such a session is a script's until it shows a sign of a person.
"""

from .records import Attachment, Record

_LIBRARIES = ("sdk-ts", "sdk-py")
_SCRIPTS = ("sdk", "mcp", "claude-code-github-action")
_NOT_TYPED = ("system", "suggestion_accepted")
_TIME_TO_READ_AND_TYPE = (20, 3600)


def is_scripted(record: Record) -> bool:
    if record.entrypoint in (None, "cli"):
        return record.prompt_source == "sdk"
    return (record.entrypoint or "").startswith(_SCRIPTS)


def may_be_an_app(record: Record) -> bool:
    return record.entrypoint in _LIBRARIES


def is_in_conductor(record: Record) -> bool:
    return "/conductor/workspaces/" in (record.cwd or "")


def is_marked_human(record: Record | Attachment) -> bool:
    return record.origin is not None and record.origin.kind == "human"


def is_a_persons_pause(seconds: float) -> bool:
    """Whether a prompt that long after a reply answers it. A script goes on at once, or on its next run."""
    shortest, longest = _TIME_TO_READ_AND_TYPE
    return shortest <= seconds <= longest


def is_machine_turn(record: Record) -> bool:
    """Whether the fields of a user turn say that nobody typed it."""
    return bool(
        record.is_meta
        or record.is_compact_summary
        or record.scheduled_task_id
        or record.prompt_source in _NOT_TYPED
        or (record.origin and not is_marked_human(record))
    )


def is_machine_attachment(attached: Attachment) -> bool:
    """The same for text that arrived while the agent worked."""
    return bool(
        attached.is_meta
        or attached.command_mode not in ("prompt", None)
        or (attached.origin and not is_marked_human(attached))
    )
