"""Making a record from elsewhere fit to store: redacted, capped, and free of another machine's state.

Each function raises ValueError, with the reason, for a record that cannot be used.
"""

import re
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace
from returns.pipeline import is_successful

from rem_reflect import reminders
from rem_reflect.memory import SLOTS
from rem_reflect.proposals import (
    Decision,
    OfferDetail,
    Proposal,
    SkillDetail,
    SlotDetail,
    check_detail,
    detail_of,
    map_detail,
    masked_again,
    with_detail_of,
    without_detail,
    without_local_detail,
)
from rem_reflect.redaction import redact, redact_json
from rem_reflect.redaction.stored import Masker

from ._records import Item, Link, Page, PageQuote, Pinned, Remembered

_T = TypeVar("_T")
_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9_./-]{0,199}")
_TEXT_LIMIT = 2000
_DOCUMENT_LIMIT = 100_000
_MOST_MEMBERS = 1000
LATEST = 7e9
LAST_LINE = 2**53


def identifier(text: str) -> str:
    if not _ID.fullmatch(text):
        raise ValueError("an id may hold only letters, digits and _ . / -")
    return text


def reason(error: Exception) -> str:
    """The error's message, redacted and shortened, since a decoder can repeat a secret value in it."""
    return redact(str(error))[:200]


def portable(proposal: Proposal) -> Proposal:
    """The proposal without its record of one machine's files, which a later verdict would act on."""
    return without_local_detail(proposal)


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
    given = _masked_again(given)
    return Item(
        _proposal(given.proposal),
        tuple(replace(_cleaned(each, _TEXT_LIMIT), session=each.session[:200]) for each in given.evidence),
        tuple(map(_verdict, given.verdicts)),
    )


def _masked_again(given: Item) -> Item:
    """The item without the secrets that an earlier version missed, also where they have lost their label."""
    masker, quotes = Masker(), [each.quote for each in given.evidence]
    for text in (given.proposal.trigger, given.proposal.advice, *quotes):
        masker.by_rules(text)
    return replace(
        given,
        proposal=masked_again(portable(given.proposal), quotes, masker.text),
        evidence=tuple(replace(each, quote=masker.text(each.quote)) for each in given.evidence),
    )


def page(given: Page) -> Page:
    _check_times(given.created_at)
    fields = _capped(redact_json(given.page), _DOCUMENT_LIMIT) | {"page_id": identifier(given.id)}
    lesson = given.lesson and identifier(given.lesson)
    return replace(given, agent=given.agent[:200], session=given.session[:200], lesson=lesson, page=fields)


def page_quote(given: PageQuote) -> PageQuote:
    return replace(_cleaned(given, _TEXT_LIMIT), page=given.page)


def link(given: Link) -> Link:
    return Link(identifier(given.kind), identifier(given.local_id), identifier(given.judgment_id))


def remembered(given: Remembered) -> Remembered:
    entry = _cleaned(given.entry, _TEXT_LIMIT)
    _check_times(entry.said_at)
    if not entry.text.strip() or entry.id in given.successors or not 0 <= entry.importance <= 1:
        raise ValueError("the memory is blank, supersedes itself, or has an importance outside 0 to 1")
    return Remembered(replace(entry, id=identifier(given.entry.id)), tuple(map(identifier, given.successors)))


def pinned(given: Pinned) -> Pinned:
    _check_times(given.slot.edited_at)
    if given.slot.name not in SLOTS or len(given.slot.content) > given.slot.cap:
        raise ValueError("the slot is unknown, or over its cap")
    return Pinned(_cleaned(given.slot, given.slot.cap))


def _proposal(given: Proposal) -> Proposal:
    """The proposal, redacted. Its detail can hold a whole skill, so it has a higher limit than the rest."""
    fields = replace(_cleaned(without_detail(given), _TEXT_LIMIT), id=identifier(given.id))
    proposal = map_detail(portable(given), lambda detail: _capped(redact_json(detail), _DOCUMENT_LIMIT))
    _check_detail(proposal)
    return with_detail_of(fields, proposal)


def _check_detail(proposal: Proposal) -> None:
    check_detail(proposal, OfferDetail, "offer")
    check_detail(proposal, SkillDetail, "skill", "skill_md", "diff")
    check_detail(proposal, SlotDetail if proposal.kind == "slot" else SkillDetail, "edit")
    skill, slot = detail_of(proposal, SkillDetail), detail_of(proposal, SlotDetail)
    if proposal.kind == "skill-edit" and skill.edit is None and skill.skill_md is None:
        raise ValueError("the skill edit holds no edit")
    if proposal.kind == "slot" and (slot.slot not in SLOTS or slot.edit is None):
        raise ValueError("it names no slot")
    if skill.skill_md is not None:
        checked = reminders.new_skill(skill.skill, skill.skill_md)
        if not is_successful(checked):
            raise ValueError(checked.failure().reason)


def _verdict(given: Decision) -> Decision:
    return replace(_cleaned(given, _TEXT_LIMIT), proposal=given.proposal)


def _check_times(*times: float | None) -> None:
    if not all(0 <= (at or 0) <= LATEST for at in times):
        raise ValueError("a time is out of range")


def _cleaned(value: _T, limit: int) -> _T:
    """A copy of the struct with every text in it redacted and cut to `limit`."""
    return msgspec.convert(_capped(msgspec.to_builtins(value), limit), type(value))


def _capped(value: object, limit: int) -> Any:
    if isinstance(value, str):
        return redact(value)[:limit]
    if isinstance(value, list | tuple):
        return [_capped(each, limit) for each in value[:_MOST_MEMBERS]]
    if isinstance(value, dict):
        return {key[:_TEXT_LIMIT]: _capped(each, limit) for key, each in list(value.items())[:_MOST_MEMBERS]}
    return value
