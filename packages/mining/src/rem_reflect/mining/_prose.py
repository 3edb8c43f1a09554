"""A model may reword a finding. The figures and names stay the ones that code found."""

import re

from returns.result import Failure, Result, Success

from rem_reflect.quotes import json_in, one_line

_LONGEST_TITLE, _LONGEST_CHANGE = 200, 700
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_NAME = re.compile(r"`[^`]+`|https?://\S+")


def read_prose(answer: str, title: str, change: str) -> Result[tuple[str, str], str]:
    """The reworded title and change, if they keep the original's figures and names."""
    fields = json_in(answer, "title") or {}
    new = one_line(fields.get("title")), one_line(fields.get("change"))
    if not all(new) or len(new[0]) > _LONGEST_TITLE or len(new[1]) > _LONGEST_CHANGE:
        return Failure("it was not a short title and change")
    before, after = f"{title} {change}", " ".join(new)
    if not _numbers(title) <= _numbers(after) <= _numbers(before):
        return Failure("it changed the figures")
    if set(_NAME.findall(after)) != set(_NAME.findall(before)):
        return Failure("it changed the names or commands")
    return Success(new)


def _numbers(text: str) -> set[str]:
    """The numbers in the text, without separators, since languages group digits differently."""
    return {re.sub("[.,]", "", number) for number in _NUMBER.findall(text)}
