"""Reading one lesson of an answer into typed fields. Nothing here says whether it is true."""

import re

from msgspec import Struct
from returns.result import Failure, Result, Success

from rem_reflect.quotes import visible_text
from rem_reflect.redaction import redact

_MAX_TRIGGER_LENGTH, _MAX_ADVICE_LENGTH, _MAX_CHECK_LENGTH, _MAX_CUE_LENGTH = 300, 1000, 400, 60
_MAX_CITATIONS, _MAX_CUES = 40, 12
_TAG = re.compile(r"\b[A-Z]{1,2}\d{1,7}\b")
_LEADING_WHEN = re.compile(r"(?i)^when(?:ever)? ")


class Citation(Struct, frozen=True):
    tag: str
    quote: str


class Claim(Struct, frozen=True, kw_only=True):
    """A lesson as the model gave it, redacted and with nothing in it that the owner cannot see."""

    trigger: str
    advice: str
    citations: tuple[Citation, ...]
    check: str | None
    same_as: str | None
    conflicts_with: str | None
    all_projects: bool
    cues: tuple[str, ...]


def read_claim(raw: object) -> Result[Claim, str]:
    """The lesson, or why it cannot be read. An optional field of the wrong type is left out."""
    if not isinstance(raw, dict):
        return Failure("It is not a JSON object.")
    trigger = _LEADING_WHEN.sub("", _clean(raw.get("trigger"), _MAX_TRIGGER_LENGTH)).rstrip(".,:")
    advice = _clean(raw.get("advice"), _MAX_ADVICE_LENGTH)
    if not trigger:
        return Failure(f"Its trigger is missing, is not text, or is over {_MAX_TRIGGER_LENGTH} characters.")
    if not advice:
        return Failure(f"Its advice is missing, is not text, or is over {_MAX_ADVICE_LENGTH} characters.")
    citations = tuple(_citation(each) for each in _as_list(raw.get("evidence"))[:_MAX_CITATIONS])
    if not citations:
        return Failure("It cites no evidence.")
    cues = (_clean(each, _MAX_CUE_LENGTH) for each in _as_list(raw.get("cues"))[:_MAX_CUES])
    return Success(
        Claim(
            trigger=trigger,
            advice=advice,
            citations=citations,
            check=_clean(raw.get("check"), _MAX_CHECK_LENGTH) or None,
            same_as=_lesson_id(raw.get("same_as")),
            conflicts_with=_lesson_id(raw.get("conflicts_with")),
            all_projects=raw.get("all_projects") is True,
            cues=tuple(dict.fromkeys(filter(None, cues))),
        )
    )


def advice_of(raw: object) -> str:
    """The lesson's advice, fit to print, or ""."""
    return _clean(raw.get("advice"), _MAX_ADVICE_LENGTH) if isinstance(raw, dict) else ""


def _clean(value: object, limit: int) -> str:
    """The text on one line, redacted; "" if it is not text or is too long, since a cut can change a rule."""
    if not isinstance(value, str) or len(value) > limit:
        return ""
    return " ".join(redact(visible_text(value)).split())


def _lesson_id(value: object) -> str | None:
    return value.strip("[] ") if isinstance(value, str) else None


def _as_list(value: object) -> list[object]:
    if value is None:
        return []
    return value if isinstance(value, list) else [value]


def _citation(raw: object) -> Citation:
    """The citation, with "" for a part that is missing. A tag may be written as `[P12]` or `p12`."""
    fields = raw if isinstance(raw, dict) else {}
    tag, quote = fields.get("tag"), fields.get("quote")
    named = _TAG.search(tag[:40].upper()) if isinstance(tag, str) else None
    return Citation(named[0] if named else "", quote if isinstance(quote, str) else "")
