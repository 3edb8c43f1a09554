"""The JSON forms of a reply's items. A field that is not listed here, such as a status, decides nothing."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

# Ids go on command lines, so none may start like a flag.
ID = r"\A[A-Za-z0-9][A-Za-z0-9_-]{0,99}\Z"
_Id = Annotated[str, Meta(pattern=ID)]
_Line = Annotated[str, Meta(max_length=1000)]
_Patch = Annotated[str, Meta(max_length=8000)]
_Positive = Annotated[int, Meta(ge=1)]


class Link(Struct, frozen=True):
    kind: Literal["lesson", "proposal"]
    local_id: str
    judgment_id: _Id


class LocalSettings(Struct, frozen=True):
    labeler_input_max_chars: _Positive
    labeler_event_window_lines: _Positive
    recall_timeout_ms: _Positive


class Scenario(Struct, frozen=True):
    task_type: str = ""
    trigger: str = ""


class Page(Struct, frozen=True):
    page_id: _Id
    citations: tuple[Any, ...] = ()
    superseded: bool = False


class JudgedPage(Struct, frozen=True):
    judgment_id: _Id
    page: dict[str, Any]


class Verification(Struct, frozen=True):
    accepted: bool = False


class Lesson(Struct, frozen=True):
    lesson_id: _Id
    advice: _Line
    evidence: tuple[Any, ...] = ()
    page_id: _Id | None = None
    listed: bool = False
    verification: Verification | None = None
    applies_to: str = ""
    situation: Scenario | None = None
    scenario: Scenario | None = None


class JudgedLesson(Struct, frozen=True):
    judgment_id: _Id
    lesson: dict[str, Any]


class EditPurpose(Struct, frozen=True):
    summary: str
    page_ids: Annotated[tuple[_Id, ...], Meta(max_length=50)]


class PatchOp(Struct, frozen=True):
    op: Literal["append", "replace", "insert_after"]
    text: _Patch
    target: _Patch | None = None


class ProposedEdit(Struct, frozen=True, forbid_unknown_fields=True):
    """Sno's protocol allows no other fields in this object."""

    kind: Literal["create", "patch", "no_action"]
    purpose: EditPurpose
    target: _Line | None = None
    region: Literal["body", "reminders"] | None = None
    fault: str | None = field(name="class", default=None)
    scenario: Scenario | None = None
    skill_md: Annotated[str, Meta(max_length=40_000)] | None = None
    ops: Annotated[tuple[PatchOp, ...], Meta(max_length=30)] | None = None
    line: _Line | None = None
    replace_line: _Line | None = None
    skills_used: Any = None
    skill_target: Any = None
    knowledge_used: Any = None
    outcome: Any = None
    evidence: Any = None


class JudgedEdit(Struct, frozen=True):
    judgment_id: _Id
    proposal: ProposedEdit


class Reading(Struct, frozen=True):
    trace_id: str
    lesson_id: str
    followed: Literal["yes", "no", "unclear"]
    effect: Literal["helped", "harmful", "neutral"]
    line: int | None = None
    quote: str | None = None
    action_line: int | None = None
    action_quote: str | None = None
