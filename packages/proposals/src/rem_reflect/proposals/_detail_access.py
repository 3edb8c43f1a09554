"""Reading and writing `Proposal.detail` through the structs of `_details`."""

from collections.abc import Callable
from typing import TypeVar

import msgspec
from msgspec.structs import asdict, replace

from ._details import Detail, SlotDetail
from ._kinds import KINDS
from ._model import Proposal

_D = TypeVar("_D", bound=Detail)
# Taken over all kinds, so that a record from elsewhere cannot bring in a path by claiming another kind.
_LOCAL_KEYS = {key for traits in KINDS.values() for shape in traits.details for key in shape.LOCAL}


def detail_of(proposal: Proposal, shape: type[_D]) -> _D:
    """The proposal's detail as `shape`. A key that is missing, or has another type, reads as its default.

    Kinds use `placed` and `edit` for different things, and an import can have stored any JSON.
    """
    try:
        return msgspec.convert(proposal.detail, shape)
    except msgspec.ValidationError:
        usable = {key: value for key, value in proposal.detail.items() if _fits(key, value, shape)}
        return msgspec.convert(usable, shape)


def with_detail(proposal: Proposal, value: Detail) -> Proposal:
    """The proposal with every field of `value` stored. Keys that `value` has no field for are kept.

    To change one field, pass `replace(detail_of(proposal, Shape), field=...)`.
    """
    shape = type(value)
    current, defaults = asdict(detail_of(proposal, shape)), asdict(shape())
    detail = dict(proposal.detail)
    for key, new in asdict(value).items():
        if new == current[key]:
            continue
        if new == defaults[key]:
            del detail[key]
        else:
            detail[key] = msgspec.to_builtins(new)
    return replace(proposal, detail=detail)


def without_detail(proposal: Proposal) -> Proposal:
    return replace(proposal, detail={})


def with_detail_of(proposal: Proposal, other: Proposal) -> Proposal:
    """The proposal with the whole detail of `other` in place of its own."""
    return replace(proposal, detail=other.detail)


def map_detail(proposal: Proposal, change: Callable[[dict[str, object]], dict[str, object]]) -> Proposal:
    """The proposal with `change` applied to its whole detail, unknown keys too, as redaction needs."""
    return replace(proposal, detail=change(proposal.detail))


def check_detail(proposal: Proposal, shape: type[Detail], *fields: str) -> None:
    """Raises `msgspec.ValidationError` if one of `fields` is stored with a type that `shape` does not allow."""
    msgspec.convert({key: value for key, value in proposal.detail.items() if key in fields}, shape)


def without_local_detail(proposal: Proposal) -> Proposal:
    """The proposal without the record of this machine's files, which a later verdict would act on."""
    return replace(
        proposal, detail={key: value for key, value in proposal.detail.items() if key not in _LOCAL_KEYS}
    )


def has_changed_a_file(proposal: Proposal) -> bool:
    shapes = KINDS[proposal.kind].details
    return any(proposal.detail.get(key) for shape in shapes for key in shape.FILE_CHANGES)


def is_applied_here(proposal: Proposal) -> bool:
    """Whether a file or a slot holds the proposal's change, which only a verdict can take back."""
    return has_changed_a_file(proposal) or detail_of(proposal, SlotDetail).placed is not None


def _fits(key: str, value: object, shape: type[Detail]) -> bool:
    try:
        msgspec.convert({key: value}, shape)
    except msgspec.ValidationError:
        return False
    return True
