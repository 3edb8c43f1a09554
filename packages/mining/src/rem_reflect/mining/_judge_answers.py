"""Reads a drafter's or a voter's answer. A failure says why the answer cannot be used."""

import re
import unicodedata
from collections.abc import Callable

from returns.result import Failure, Result, Success

from rem_reflect.quotes import json_in, one_line

from ._judge_case import Rule, Vote

_LONGEST_WHEN, _LONGEST_RULE, _LONGEST_REASON = 120, 400, 300
# Persian and Indic spelling need the two joiners.
_JOINERS = "\u200c\u200d"


def read_draft(answer: str, redact: Callable[[str], str]) -> Result[Rule | None, str]:
    """The drafted rule, or None if the drafter answered that there is no rule."""
    fields = json_in(answer, "rule")
    if fields is None:
        return Failure("it was not the JSON that was asked for")
    if fields["rule"] is None:
        return Success(None)
    when = re.sub(r"^when\s+", "", one_line(fields.get("when")), flags=re.IGNORECASE).rstrip(".,: ")
    text = one_line(fields["rule"])
    if not (when and text):
        return Failure("it lacked the rule or its occasion")
    if len(when) > _LONGEST_WHEN or len(text) > _LONGEST_RULE:
        return Failure("the rule was too long")
    if any(map(_is_hidden, when + text)):
        return Failure("the rule held characters that cannot be seen")
    return Success(Rule(redact(when), redact(text)))


def read_vote(answer: str, redact: Callable[[str], str]) -> Result[Vote, str]:
    fields = json_in(answer, "vote") or {}
    vote = one_line(fields.get("vote")).casefold()
    if vote not in ("keep", "refute"):
        return Failure("it held no clear vote")
    reason = "".join(each for each in one_line(fields.get("reason")) if not _is_hidden(each))
    return Success(Vote(vote == "keep", redact(reason)[:_LONGEST_REASON]))


def _is_hidden(character: str) -> bool:
    return unicodedata.category(character) in ("Cc", "Cf", "Cs") and character not in _JOINERS
