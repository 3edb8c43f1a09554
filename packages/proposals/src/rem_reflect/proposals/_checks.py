"""A lesson's check, as it is stored: one sentence in canonical form."""

from msgspec.structs import replace
from returns.result import Failure, Result, Success

from rem_reflect import checks
from rem_reflect.redaction import MASK

from ._detail_access import detail_of, with_detail
from ._details import LessonDetail
from ._model import Proposal, Refusal


def check_of(proposal: Proposal) -> str | None:
    return detail_of(proposal, LessonDetail).check


def with_check(proposal: Proposal, sentence: str | None) -> Proposal:
    return with_detail(proposal, replace(detail_of(proposal, LessonDetail), check=sentence or None))


def read_check(given: str) -> Result[str, Refusal]:
    """The canonical form of a redacted sentence, or "" for the word `none`."""
    if given.strip().casefold() == "none":
        return Success("")
    if MASK in given:
        return Failure(
            Refusal("The check seems to hold a secret, which is never stored. Leave that part out.")
        )
    parsed = checks.parse(given)
    if isinstance(parsed, checks.Unparsed):
        return Failure(Refusal(str(parsed)))
    return Success(parsed.sentence)
