"""Masking a proposal that was stored under earlier redaction rules.

Its id stays. Its signature becomes what the masked history gives, so that a verdict still covers a repeat.
What records the text of the owner's own files stays exact, because `undo` finds its place by it.
"""

from collections.abc import Callable, Sequence

import msgspec
from msgspec.structs import replace

from rem_reflect import lessons
from rem_reflect.lessons import Signature
from rem_reflect.redaction import MASK
from rem_reflect.redaction.stored import map_strings, masked_values, without_values

from ._detail_access import detail_of
from ._details import RuleDetail, SkillDetail
from ._model import Proposal
from ._skill_edits import skill_edit_signature

_NAMES_AND_DIGESTS = ("config", "created", "fingerprint", "key", "path", "session", "sha256", "writes")
_TEXT_OF_FILES = ("applied", "placed", "replaced", "replaces", "target")


def masked_again(proposal: Proposal, quotes: Sequence[str], mask: Callable[[str], str]) -> Proposal:
    """The proposal with `mask` applied to its texts. `quotes` are its evidence, not yet masked."""
    exact = set(_NAMES_AND_DIGESTS)
    # A slot is in the store, and is masked along with the record of its edits.
    if proposal.kind != "slot":
        exact.update(_TEXT_OF_FILES)
    if detail_of(proposal, SkillDetail).created:
        exact.add("skill_md")
    is_title_in_a_file = detail_of(proposal, RuleDetail).placed is not None
    masked = replace(
        proposal,
        trigger=proposal.trigger if is_title_in_a_file else mask(proposal.trigger),
        advice=mask(proposal.advice),
        note=mask(proposal.note),
        detail={key: _masked_field(key, value, exact, mask) for key, value in proposal.detail.items()},
    )
    if proposal.kind != "skill-edit":
        sources = (proposal.trigger, proposal.advice, proposal.signature.fix, proposal.signature.error)
        return replace(masked, signature=_masked_signature(proposal.signature, (*sources, *quotes), mask))
    before, after = (skill_edit_signature(detail_of(each, SkillDetail)) for each in (proposal, masked))
    return masked if before == after else replace(masked, signature=after)


def _masked_field(key: str, value: object, exact: set[str], mask: Callable[[str], str]) -> object:
    if key in exact:
        return value
    # Only our own structs are searched for exact fields. A miner's rows or Sno's lesson may use the same names.
    if key in ("edit", "offer", "staged") and isinstance(value, dict):
        return {name: _masked_field(name, item, exact, mask) for name, item in value.items()}
    if key == "ops" and isinstance(value, list):
        return [_masked_field("edit", item, exact, mask) for item in value]
    return map_strings(value, mask)


def _masked_signature(signature: Signature, sources: Sequence[str], mask: Callable[[str], str]) -> Signature:
    """The signature without the secrets in the texts that it was made from, whole or as stemmed terms."""
    masked = list(map(mask, sources))
    secrets = [value for pair in zip(sources, masked, strict=True) for value in masked_values(*pair)]
    if not secrets:
        return signature
    gone = lessons.terms(" ".join(secrets)) - lessons.terms(" ".join(masked))
    [mask_term] = lessons.terms(MASK)
    fields = map_strings(msgspec.to_builtins(signature), lambda text: without_values(text, secrets))
    plain = msgspec.convert(fields, Signature)
    return replace(
        plain,
        key=without_values(plain.key, gone, mask_term),
        error=mask(signature.error),
        fix=mask(signature.fix),
        terms=tuple(dict.fromkeys(mask_term if term in gone else term for term in signature.terms)),
    )
