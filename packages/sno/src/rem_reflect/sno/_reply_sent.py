"""Checking Sno's citations against the bytes of the request that we sent."""

import re
from collections.abc import Iterator, Mapping, Sequence
from hashlib import sha256
from typing import Literal, cast

import msgspec
from msgspec import Struct

from rem_reflect.lessons import Evidence
from rem_reflect.redaction import redact

from ._reply import TraceSource

_LABELS = {
    "owner": re.compile(r"\d+: (?:user )?"),
    "tool": re.compile(r"\d+: (?:user  tool_result (?:\[[a-z]+(?:, exit -?\d+)?\] )?)?"),
    "agent": re.compile(r"\d+: (?:assistant |user \[harness-shaped\] )?"),
}
_OUR_MARKS = re.compile(r"\[… \d{1,12} characters omitted …\]| \[system-reminder dropped: \d{1,12}\]")
_LONGEST_QUOTE, _MOST_CITATIONS, _MOST_LINES = 400, 50, 4


class Citation(Struct, frozen=True):
    trace_id: str
    line_start: int
    line_end: int
    quote: str


class Quotes(Struct, frozen=True):
    """The result of checking an item's citations."""

    evidence: tuple[Evidence, ...] = ()
    projects: tuple[str, ...] = ()
    """One for each piece of evidence."""
    citations: tuple[Citation, ...] = ()
    """The citations that were found in the request."""
    proven: tuple[str, ...] = ()
    unproven: tuple[str, ...] = ()
    """`proven` and `unproven` are digests, so that a citation proven on an earlier night is recognised."""


class SentCall(Struct, frozen=True):
    line_start: int
    line_end: int
    tool: str = ""
    failed: bool = False
    failure_kind: str | None = None
    error_excerpt: str | None = None
    command_text: str | None = None


class _Chunk(Struct, frozen=True):
    text: str


class _Trace(Struct, frozen=True):
    trace_id: str
    session_id: str
    local_outcome: str = "unknown"
    chunks: tuple[_Chunk, ...] = ()
    calls: tuple[SentCall, ...] = ()


class _Half(Struct, frozen=True):
    sessions: tuple[_Trace, ...]


class _Skill(Struct, frozen=True):
    path: str
    skill_md: str


class _Usage(Struct, frozen=True):
    session_id: str
    lesson_id: str | None = None
    lesson_ids: tuple[str, ...] = ()


class _Request(Struct, frozen=True):
    halves: tuple[_Half, ...] = ()
    catalogue: tuple[_Skill, ...] = ()
    usage_reads: tuple[_Usage, ...] = ()
    usage_shown: tuple[_Usage, ...] = ()


def skill_folder(target: str) -> str:
    return target.removesuffix("/SKILL.md").removesuffix("\\SKILL.md").rstrip("/")


class SentRequest:
    """A request, read back from its bytes. Raises ValueError if they are not a request."""

    def __init__(self, request: bytes, places: Mapping[str, TraceSource]) -> None:
        try:
            body = msgspec.json.decode(request, type=_Request)
        except (msgspec.DecodeError, RecursionError) as error:
            raise ValueError(str(error)) from error
        self._places, self._numbered = places, dict[str, dict[int, str]]()
        self.traces = {t.trace_id: t for half in body.halves for t in half.sessions if t.trace_id in places}
        self.skills = {skill_folder(each.path): each.skill_md for each in body.catalogue}
        self.told = {
            (row.session_id, lesson)
            for row in body.usage_reads + body.usage_shown
            for lesson in (row.lesson_id, *row.lesson_ids)
        }

    def check(self, given: Sequence[object]) -> Quotes:
        """Which of the `given` citations quote the request verbatim, and the evidence that they give."""
        evidence, projects, citations, proven, unproven = [], [], [], [], []
        for raw in given[:_MOST_CITATIONS]:
            try:
                cited = msgspec.convert(raw, Citation)
            except msgspec.ValidationError:
                unproven.append("malformed")
                continue
            digest = sha256(msgspec.json.encode(cited)).hexdigest()[:16]
            if found := list(self._evidence(cited))[:_MOST_LINES]:
                evidence += found
                projects += [self._places[cited.trace_id].project] * len(found)
                citations.append(cited)
                proven.append(digest)
            else:
                unproven.append(digest)
        return Quotes(tuple(evidence), tuple(projects), tuple(citations), tuple(proven), tuple(unproven))

    def failed_call(self, cited: Citation) -> SentCall | None:
        """The failed call whose own line or result line is cited, or None.

        The lines between those two do not count, because parallel calls interleave.
        """
        span = range(cited.line_start, cited.line_end + 1)
        failed = (call for call in self.traces[cited.trace_id].calls if call.failed)
        return next((call for call in failed if call.line_end in span or call.line_start in span), None)

    def _evidence(self, cited: Citation) -> Iterator[Evidence]:
        """One piece of evidence for each line that the quote covers, without our line numbers and labels."""
        lines = self._lines(cited.trace_id)
        if cited.line_start not in lines or cited.line_end not in lines:
            return
        numbers = [number for number in lines if cited.line_start <= number <= cited.line_end]
        start = "".join(f"{lines[number]}\n" for number in numbers).find(cited.quote)
        if start < 0:
            return
        end, place = start + len(cited.quote), self._places[cited.trace_id]
        for number in numbers:
            line = lines[number]
            if end > 0 and start < len(line) and number in place.lines:
                source_line, speaker, at = place.lines[number]
                label = _LABELS[speaker].match(line) if speaker in _LABELS else None
                if label and (words := _quote_from(line[max(start, label.end()) : end])):
                    said_by = cast(Literal["owner", "tool", "agent"], speaker)
                    yield Evidence(place.agent, place.session, place.file, source_line, said_by, words, at)
            start, end = start - len(line) - 1, end - len(line) - 1

    def _lines(self, trace_id: str) -> dict[int, str]:
        """A trace's rendered lines, by their numbers."""
        if trace_id not in self.traces:
            return {}
        if trace_id not in self._numbered:
            # A chunk's first line is its heading.
            lines = (line for chunk in self.traces[trace_id].chunks for line in chunk.text.split("\n")[1:])
            numbered = ((line.partition(": ")[0], line) for line in lines)
            self._numbered[trace_id] = {int(number): line for number, line in numbered if number.isdecimal()}
        return self._numbered[trace_id]


def _quote_from(piece: str) -> str:
    """The longest part of `piece` between our own marks, unescaped and redacted; empty if it has no words."""
    longest = max(_OUR_MARKS.split(piece), key=len)
    words = redact(longest.replace("\\r", "\r").replace("\\n", "\n")).strip()[:_LONGEST_QUOTE]
    return words if sum(map(str.isalnum, words)) > 1 else ""
