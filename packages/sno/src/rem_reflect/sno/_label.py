"""A model's label for a session: whether it is worth uploading, and how it ended."""

from collections.abc import Sequence
from typing import Literal

import msgspec
from msgspec import Struct

from rem_reflect.quotes import Line, find_quote, json_in


class Label(Struct, frozen=True):
    keep: bool
    outcome: str
    reason: str

    @staticmethod
    def missing(
        why: Literal["labeler-off", "labeler-unavailable", "labeler-invalid-response", "per-call-timeout"],
    ) -> "Label":
        """The label of a session that no model has judged. Such a session is kept."""
        return Label(True, "unknown", why)


class _Citation(Struct, frozen=True):
    line: int
    quote: str


class _Answer(Struct, frozen=True):
    decision: Literal["keep", "drop"]
    outcome: Literal["success", "fail", "unknown"]
    reason: str
    evidence: list[_Citation] = []


def read_label(reply: str, shown: Sequence[Line], *, whole: bool) -> Label:
    """The label in a model's reply. It is invalid if its outcome lacks quotes that are in `shown`.

    A session is kept, whatever the model decided, if it failed or if the model did not see it `whole`.
    """
    answer, lines = _answer(reply), {line.number: line for line in shown}
    if (
        answer is None
        or (answer.outcome != "unknown" and not answer.evidence)
        or not all(
            each.line in lines and find_quote(each.quote, lines[each.line]) for each in answer.evidence
        )
    ):
        return Label.missing("labeler-invalid-response")
    keep = answer.decision == "keep" or answer.outcome == "fail" or not whole
    return Label(keep, answer.outcome, " ".join(answer.reason.split()) or answer.outcome)


def _answer(reply: str) -> _Answer | None:
    try:
        return msgspec.convert(json_in(reply, "decision"), _Answer)
    except (msgspec.ValidationError, UnicodeError):
        return None
