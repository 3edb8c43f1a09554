"""Making a record from elsewhere fit to store: redacted, capped, and free of another machine's state.

Each function raises ValueError, with the reason, for a record that cannot be used.
"""

import re
from typing import Any, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace
from returns.pipeline import is_successful

from rem_reflect import reminders
from rem_reflect.memory import SLOTS, SlotEdit
from rem_reflect.proposals import OfferDetail, Proposal, Standing, check_detail
from rem_reflect.redaction import redact, redact_json

from ._records import Item, Link, Page, PageQuote, Pinned, Remembered

_T = TypeVar("_T")
_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9_./-]{0,199}")
_SENTENCES, _DOCUMENT, _MEMBERS = 2000, 100_000, 1000
LATEST = 7e9
LAST_LINE = 2**53
# These say which files were changed, and a later verdict would act on those files.
_LOCAL_DETAIL = frozenset(
    {"staged", "placed", "applied", "replaced", "writes", "created", "notes", "preview"}
)


class _SkillDetail(Struct):
    skill: str = ""
    edit: reminders.Edit | None = None
    skill_md: str | None = None
    diff: str = ""


def identifier(text: str) -> str:
    if not _ID.fullmatch(text):
        raise ValueError("an id may hold only letters, digits and _ . / -")
    return text


def reason(error: Exception) -> str:
    """A decoder's message can repeat a value."""
    return redact(str(error))[:200]


def portable(proposal: Proposal) -> Proposal:
    return replace(proposal, detail={k: v for k, v in proposal.detail.items() if k not in _LOCAL_DETAIL})


def item(given: Item) -> Item:
    proposal = given.proposal
    if any(each.proposal != proposal.id for each in given.verdicts):
        raise ValueError("it holds a verdict on another proposal")
    if not proposal.advice.strip():
        raise ValueError("it has no advice")
    if not all(0 <= n <= LAST_LINE for n in (proposal.sessions, *(each.line for each in given.evidence))):
        raise ValueError("a count or a line number is out of range")
    standings = [side for each in given.verdicts for side in (each.before, each.after)]
    _check_times(proposal.created_at, proposal.decided_at, *(each.decided_at for each in standings))
    _check_times(*(each.at for each in given.evidence), *(each.at for each in given.verdicts))
    words = _safe(replace(proposal, detail={}), _SENTENCES)
    return Item(
        replace(words, id=identifier(proposal.id), detail=_detail(portable(proposal))),
        tuple(replace(_safe(each, _SENTENCES), session=each.session[:200]) for each in given.evidence),
        tuple(replace(v, before=_standing(v.before), after=_standing(v.after)) for v in given.verdicts),
    )


def page(given: Page) -> Page:
    _check_times(given.created_at)
    fields = _capped(redact_json(given.page), _DOCUMENT) | {"page_id": identifier(given.id)}
    lesson = given.lesson and identifier(given.lesson)
    return replace(given, agent=given.agent[:200], session=given.session[:200], lesson=lesson, page=fields)


def page_quote(given: PageQuote) -> PageQuote:
    return replace(_safe(given, _SENTENCES), page=given.page)


def link(given: Link) -> Link:
    return Link(identifier(given.kind), identifier(given.local_id), identifier(given.judgment_id))


def remembered(given: Remembered) -> Remembered:
    entry = _safe(given.entry, _SENTENCES)
    _check_times(entry.said_at)
    if not entry.text.strip() or entry.id in given.successors or not 0 <= entry.importance <= 1:
        raise ValueError("the memory is blank, supersedes itself, or has an importance outside 0 to 1")
    return Remembered(replace(entry, id=identifier(given.entry.id)), tuple(map(identifier, given.successors)))


def pinned(given: Pinned) -> Pinned:
    _check_times(given.slot.edited_at)
    if given.slot.name not in SLOTS or len(given.slot.content) > given.slot.cap:
        raise ValueError("the slot is unknown, or over its cap")
    return Pinned(_safe(given.slot, given.slot.cap))


def _detail(proposal: Proposal) -> dict[str, object]:
    detail: dict[str, object] = _capped(redact_json(proposal.detail), _DOCUMENT)
    about = msgspec.convert(detail, _SkillDetail)
    check_detail(replace(proposal, detail=detail), OfferDetail, "offer")
    if proposal.kind == "skill-edit" and about.edit is None and about.skill_md is None:
        raise ValueError("the skill edit holds no edit")
    if proposal.kind == "slot" and not (
        str(detail.get("slot")) in SLOTS and msgspec.convert(detail.get("edit"), SlotEdit)
    ):
        raise ValueError("it names no slot")
    if about.skill_md is not None:
        checked = reminders.new_skill(about.skill, about.skill_md)
        if not is_successful(checked):
            raise ValueError(checked.failure().reason)
    return detail


def _standing(standing: Standing) -> Standing:
    return _safe(standing, _SENTENCES)


def _check_times(*times: float | None) -> None:
    if not all(0 <= (at or 0) <= LATEST for at in times):
        raise ValueError("a time is out of range")


def _safe(value: _T, limit: int) -> _T:
    return msgspec.convert(_capped(msgspec.to_builtins(value), limit), type(value))


def _capped(value: object, limit: int) -> Any:
    if isinstance(value, str):
        return redact(value)[:limit]
    if isinstance(value, list | tuple):
        return [_capped(each, limit) for each in value[:_MEMBERS]]
    if isinstance(value, dict):
        return {key[:_SENTENCES]: _capped(each, limit) for key, each in list(value.items())[:_MEMBERS]}
    return value
