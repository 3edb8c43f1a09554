"""A lesson's check, as it is stored: one sentence in canonical form."""

import re

from msgspec.structs import replace
from returns.result import Failure, Result, Success

from rem_reflect import checks
from rem_reflect.lessons import Signature
from rem_reflect.redaction import MASK

from ._detail_access import detail_of, with_detail
from ._details import LessonDetail
from ._model import Proposal, Refusal

_PLAIN_WORD = re.compile(r"[\w./:@-]+")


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


def drafted_check(signature: Signature) -> str | None:
    """The check that a model-free draft's evidence gives, or None where there is any doubt.

    A signature can guard only if it matches no command that worked. A check also looks behind launchers, so a
    bare program gets none: `pytest` may be missing where `uv run pytest` works.
    """
    program, wrong, missing = signature.program, signature.wrong, signature.missing
    if not signature.can_guard or not all(map(_PLAIN_WORD.fullmatch, (*program, *wrong, *missing))):
        return None
    command, further = " ".join(program), [word for word in wrong if word not in program]
    if missing:
        if further or not all(word.startswith("--") for word in missing):
            return None
        sentence = f"run `{command}` with `{'|'.join(missing)}`"
    elif len(further) == 1 and further[0].startswith("-"):
        sentence = f"never run `{command}` with `{further[0]}`"
    elif not further and len(program) > 1 and f" {command} " not in f" {signature.fix} ":
        sentence = f"never run `{command}`"
    else:
        return None
    return read_check(sentence).value_or(None)


def with_drafted_check(proposal: Proposal) -> Proposal:
    """The draft with the check of its signature, unless it has had a verdict."""
    if proposal.decided_at is not None or proposal.source == "model":
        return proposal
    check = drafted_check(proposal.signature)
    return with_detail(proposal, replace(detail_of(proposal, LessonDetail), check=check, drafted_check=check))
