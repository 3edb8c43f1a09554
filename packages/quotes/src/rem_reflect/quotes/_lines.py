r"""A session as numbered lines, in the form that Sno reads.

One record is one line, and numbers start at 2. CR and LF become `\r` and `\n`. Length limits count UTF-16
units, and text that is too long loses its middle.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ._verbatim import is_verbatim

_FIRST_NUMBER = 2
_ARGUMENT_LIMIT, _RESULT_LIMIT, _SKILL_LIMIT = 400, 1600, 3000
_OMISSION = re.compile(r"\[… \d{1,12} characters omitted …\]")


class Record(Struct, frozen=True, gc=False):
    """One thing that was said or done. Its text is already redacted."""

    kind: Literal["prompt", "script", "reply", "call", "result", "skill"]
    """`script` is a prompt that no person typed. `skill` is a result that holds a skill's text."""
    source_line: int
    at: float | None
    text: str
    tool: str = ""
    command: str = ""
    """For a shell call and its result, the command line."""
    outcome: str | None = None
    """For a call and its result, how it ended."""
    exit_code: int | None = None
    call_id: str = ""
    """The same for a call and its result."""
    target: str = ""
    """For a result, its call's command, path, pattern or URL."""

    @property
    def speaker(self) -> Literal["owner", "agent", "tool"]:
        if self.kind == "prompt":
            return "owner"
        return "tool" if self.kind in ("result", "skill") else "agent"

    @property
    def went_wrong(self) -> bool:
        return self.speaker == "tool" and self.outcome in ("failed", "denied", "blocked")


class Line(Struct, frozen=True, gc=False):
    number: int
    record: Record
    """With its text cut, and not escaped."""
    text: str
    """The whole line, from its number on, without a newline."""


def render(records: Iterable[Record], prose_limit: int | None = None) -> Iterator[Line]:
    """One numbered line for each record. `prose_limit` is the longest that a prompt or reply may be."""
    limits = {"call": _ARGUMENT_LIMIT, "result": _RESULT_LIMIT, "skill": _SKILL_LIMIT}
    for number, record in enumerate(records, _FIRST_NUMBER):
        text, dropped = _without_reminders(record.text)
        cut = replace(record, text=_cut_middle(text, limits.get(record.kind, prose_limit)))
        note = f" [system-reminder dropped: {dropped}]" if dropped else ""
        yield Line(number, cut, f"{number}: {_escaped(_label(cut) + cut.text)}{note}")


def find_quote(quote: str, line: Line) -> str | None:
    """The words as they were said, if `quote` copies them from `line`, with or without its escapes."""
    said, label = line.record.text, _label(line.record)
    quote = quote.removeprefix(f"{line.number}: ")
    for words in (quote.strip(), quote.removeprefix(label).strip()):
        for part in _OMISSION.split(said):
            if is_verbatim(words, part):
                return words
            if words and (start := _escaped(part).find(words)) >= 0:
                # For each position in the escaped text, the position in the original.
                origins = [index for index, each in enumerate(part) for _ in _escaped(each)]
                return part[origins[start] : origins[start + len(words) - 1] + 1].strip() or None
    return None


def _label(record: Record) -> str:
    """What a line starts with after its number: who spoke, and how a call ended."""
    if record.speaker == "tool":
        code = "" if record.exit_code is None else f", exit {record.exit_code}"
        ending = "" if record.outcome in (None, "ok") else f"[{record.outcome}{code}] "
        return f"user  tool_result {ending}"
    labels = {"prompt": "user ", "script": "user [harness-shaped] ", "reply": "assistant "}
    return labels.get(record.kind, f"assistant {record.tool} ")


def _escaped(text: str) -> str:
    return text.replace("\r", "\\r").replace("\n", "\\n")


def _without_reminders(text: str) -> tuple[str, int]:
    """The text without its <system-reminder> blocks, and how many were removed."""
    first, *others = text.split("<system-reminder>")
    parts = [other.partition("</system-reminder>") for other in others]
    kept = (after if closed else f"<system-reminder>{inside}" for inside, closed, after in parts)
    return first + "".join(kept), sum(bool(closed) for _, closed, _ in parts)


def _cut_middle(text: str, limit: int | None) -> str:
    if limit is None or 2 * len(text) <= limit:
        return text
    units = text.encode("utf-16-le", "replace")
    if len(units) <= 2 * limit:
        return text
    half = limit // 2 * 2
    # Decoding drops the half of a surrogate pair that a cut leaves.
    head, tail = (end.decode("utf-16-le", "ignore") for end in (units[:half], units[-half:]))
    omitted = (len(units) - len((head + tail).encode("utf-16-le"))) // 2
    return f"{head}[… {omitted} characters omitted …]{tail}"
