"""Comparing a draft with the project's AGENTS.md or CLAUDE.md, which may already say it, or be its cause."""

import re
from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from rem_reflect.shell import matches

from ._model import Draft, Instruction, Signature
from ._words import is_negative, terms

_CODE = re.compile(r"`([^`]+)`")
_SENTENCE_END = re.compile(r"(?<=[.!?;])\s+|(?<=[。！？；])")
_MIN_SHARE_OF_TERMS = 0.8
_MAX_LINE_LENGTH = 2000


class InstructionReview(Struct, frozen=True):
    advice: str
    note: str = ""
    written: bool = False


def review_instructions(draft: Draft, instructions: Sequence[Instruction]) -> InstructionReview:
    """The draft's advice, with a note if an instruction causes the mistake or already gives the advice."""
    lines = [each for each in instructions if 0 < len(each.text.strip()) <= _MAX_LINE_LENGTH]
    for each in lines:
        if _misleads(each.text, draft.signature):
            place = f"{each.file} line {each.line}"
            advice = f"{draft.advice} {place} is out of date on this."
            return InstructionReview(advice, f"The cause is {place}: {each.text.strip()}")
    for each in lines:
        if _already_says(each.text, draft):
            note = f"Written down but ignored, in {each.file} line {each.line}: {each.text.strip()}"
            return InstructionReview(draft.advice, note, written=True)
    return InstructionReview(draft.advice)


def _misleads(text: str, signature: Signature) -> bool:
    """Whether the line recommends the wrong way, and does not mention the right one."""
    if not _shows_the_wrong_way(text, signature) or is_negative(text):
        return False
    return not (signature.fix and _mentions(text, signature.fix))


def _already_says(text: str, draft: Draft) -> bool:
    signature = draft.signature
    if signature.fix and signature.program and _mentions(text, signature.fix):
        return True
    if _shows_the_wrong_way(text, signature):
        return True
    if draft.source not in ("owner-rule", "repeated-instruction", "model"):
        return False
    negative = is_negative(draft.advice)
    wordings = [words for words in (terms(draft.advice), frozenset(signature.terms)) if len(words) >= 2]
    return any(
        forbids == negative and len(words & said) >= _MIN_SHARE_OF_TERMS * len(words)
        for said, forbids in _statements(text)
        for words in wordings
    )


@lru_cache(maxsize=4096)
def _statements(text: str) -> list[tuple[frozenset[str], bool]]:
    """For the line and each of its sentences: its terms, and whether it forbids something."""
    return [(terms(part), is_negative(part)) for part in {text, *_SENTENCE_END.split(text)}]


def _shows_the_wrong_way(text: str, signature: Signature) -> bool:
    if signature.path:
        return _mentions(text, signature.path.rstrip("/"))
    if not signature.program or signature.program[0] not in text:
        return False
    # With no wrong or missing words, running the program is a mistake only if the fix is another command.
    if not (signature.wrong or signature.missing) and (
        not signature.fix or matches(signature.fix, signature.program)
    ):
        return False
    commands = _CODE.findall(text) or [text.strip().removeprefix("$ ")]
    return any(matches(each, signature.program, signature.wrong, signature.missing) for each in commands)


def _mentions(text: str, name: str) -> bool:
    """Whether `text` has `name` as a whole name.

    `lib/db.py` is not in `src/lib/db.py`. A plain word counts only in backticks or before a slash.
    """
    if name not in text:
        return False
    text = text.replace("./", "")
    if name.isalpha():
        return f"`{name}`" in text or re.search(rf"(?<![\w/.-]){name}/", text) is not None
    return re.search(rf"(?<![\w/.-]){re.escape(name.replace('./', ''))}(?![\w-]|\.\w)", text) is not None
