"""Lessons that the owner writes."""

from collections.abc import Collection, Iterable

from rem_reflect.lessons import Signature
from rem_reflect.quotes import one_line

from ._ids import new_id
from ._learned_matches import wording_key
from ._model import Proposal

ANY_TIME = "working here"
"""The trigger of a lesson that names no moment."""
_ABOVE_LEARNED = 20.0


def own_lesson(
    text: str, project: str, known: Iterable[Proposal], taken: Collection[str], now: float
) -> Proposal:
    """The lesson to accept for the owner's `text`: the one in `known` with these words, or else a new one."""
    advice = one_line(text)
    for each in known:
        if (
            each.kind == "lesson"
            and each.status != "unlisted"
            and each.advice.casefold() == advice.casefold()
        ):
            return each
    key = f"owner {wording_key('', advice)}"
    return Proposal(
        id=new_id("L", f"{project}\n{key}", taken),
        source="owner",
        project=project,
        trigger=ANY_TIME,
        advice=advice,
        signature=Signature(key),
        score=_ABOVE_LEARNED,
        created_at=now,
    )
