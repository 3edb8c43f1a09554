"""The form that a model is asked to answer in, and finding it in a reply."""

import json
import re
from collections.abc import Callable
from itertools import islice
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct, field
from msgspec.structs import replace

_OPENING = re.compile(r'\{\s{0,200}"')
_MOST_OPENINGS = 50
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ud800-\udfff\U000e0000-\U000e007f]"
)
_Short = Annotated[str, Meta(max_length=600)]


class Cited(Struct, frozen=True):
    quote: str
    line: int | None = None


class Edit(Struct, frozen=True):
    op: Literal["append", "replace", "insert_after"]
    text: Annotated[str, Meta(max_length=2000)]
    target: str | None = None


class Answer(Struct, frozen=True):
    """Other fields, such as a count that the model claims, are ignored."""

    trigger: _Short
    advice: _Short
    evidence: Annotated[tuple[Cited, ...], Meta(min_length=1, max_length=12)]
    summary: _Short | None = None
    because: _Short | None = None
    task_type: _Short | None = None
    fault: str | None = field(name="class", default=None)
    skill: str | None = None
    reminder: _Short | None = None
    patch: Annotated[tuple[Edit, ...], Meta(max_length=4)] | None = None


class _Reply(Struct, frozen=True):
    lesson: Answer | None


def parse(reply: str, redact: Callable[[str], str]) -> Answer | None:
    """The first JSON object that has "lesson", in prose or fences. Raises ValueError if there is none."""
    decoder = json.JSONDecoder(strict=False)
    for opening in islice(_OPENING.finditer(reply), _MOST_OPENINGS):
        try:
            found, _ = decoder.raw_decode(reply, opening.start())
        except (ValueError, RecursionError):
            continue
        if "lesson" in found:
            try:
                answer = msgspec.convert(found, _Reply, strict=False).lesson
            except msgspec.ValidationError as error:
                raise ValueError(str(error)) from error
            return answer and _cleaned(answer, redact)
    raise ValueError("no JSON object has a lesson")


def _cleaned(answer: Answer, redact: Callable[[str], str]) -> Answer:
    """The owner must be able to see all that they accept."""

    def visible(text: str | None) -> str:
        return redact(_UNPRINTABLE.sub("", text or ""))

    names = ("trigger", "advice", "summary", "because", "task_type", "reminder")
    texts = {name: " ".join(visible(getattr(answer, name)).split()) for name in names}
    texts["trigger"] = re.sub(r"(?i)^when(?:ever)? ", "", texts["trigger"]).rstrip(".")
    if not (texts["trigger"] and texts["advice"]):
        raise ValueError("the trigger or the advice is empty")
    patch = tuple(replace(edit, text=visible(edit.text)) for edit in answer.patch or ())
    return replace(answer, patch=patch, **texts)
