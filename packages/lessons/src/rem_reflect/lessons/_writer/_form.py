"""The form that a model is asked to answer in, and finding it in a reply."""

import re
from collections.abc import Callable
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct, field
from msgspec.structs import replace

from rem_reflect.quotes import json_in, visible_text

_Short = Annotated[str, Meta(max_length=600)]


class Citation(Struct, frozen=True):
    quote: str
    line: int | None = None


class PatchEdit(Struct, frozen=True):
    op: Literal["append", "replace", "insert_after"]
    text: Annotated[str, Meta(max_length=2000)]
    target: str | None = None


class LessonAnswer(Struct, frozen=True):
    """Other fields, such as a count that the model claims, are ignored."""

    trigger: _Short
    advice: _Short
    evidence: Annotated[tuple[Citation, ...], Meta(min_length=1, max_length=12)]
    summary: _Short | None = None
    because: _Short | None = None
    task_type: _Short | None = None
    fault: str | None = field(name="class", default=None)
    skill: str | None = None
    reminder: _Short | None = None
    patch: Annotated[tuple[PatchEdit, ...], Meta(max_length=4)] | None = None


class _Reply(Struct, frozen=True):
    lesson: LessonAnswer | None


def parse(reply: str, redact: Callable[[str], str]) -> LessonAnswer | None:
    """The lesson in a model's reply, or None if the model says that there is none.

    Raises ValueError unless the reply holds exactly one answer, in the form that was asked for.
    """
    found = json_in(reply, "lesson")
    if found is None:
        raise ValueError("the reply has no single JSON object with a lesson")
    try:
        answer = msgspec.convert(found, _Reply, strict=False).lesson
    except msgspec.ValidationError as error:
        raise ValueError(str(error)) from error
    return None if answer is None else _cleaned(answer, redact)


def _cleaned(answer: LessonAnswer, redact: Callable[[str], str]) -> LessonAnswer:
    """The answer redacted and without invisible characters, so that the owner sees all that they accept."""

    def visible(text: str | None) -> str:
        return redact(visible_text(text or ""))

    names = ("trigger", "advice", "summary", "because", "task_type", "reminder")
    texts = {name: " ".join(visible(getattr(answer, name)).split()) for name in names}
    texts["trigger"] = re.sub(r"(?i)^when(?:ever)? ", "", texts["trigger"]).rstrip(".")
    if not (texts["trigger"] and texts["advice"]):
        raise ValueError("the trigger or the advice is empty")
    patch = tuple(replace(edit, text=visible(edit.text)) for edit in answer.patch or ())
    return replace(answer, patch=patch, **texts)
