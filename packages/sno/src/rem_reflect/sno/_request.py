"""The body of `sno rem judge`, field for field."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from rem_reflect import reminders
from rem_reflect.quotes import Line, valid_text

from ._request_calls import CallRow, ExternalVerdict

HARNESSES = ("claude-code", "codex", "hermes", "openclaw", "cursor")
_CHUNK_UNITS = 40_000


class Chunk(Struct, frozen=True):
    id: str
    line_start: int
    line_end: int
    text: str


class Trace(Struct, frozen=True, kw_only=True):
    """One version of one session."""

    trace_id: str
    session_id: str
    project_id: str
    user_id: str
    version: int
    source_mtime_ms: int
    source_line_range: tuple[int, int]
    skills_loaded: list[str]
    trivial: bool
    local_outcome: str
    local_reason: str
    chunks: list[Chunk]
    calls: list[CallRow]
    external_verdicts: list[ExternalVerdict]


class Half(Struct, frozen=True):
    """The sessions of one agent, which Sno calls a harness."""

    harness: str
    sessions: list[Trace]


class CatalogueEntry(Struct, frozen=True):
    path: str
    name: str
    description: str
    sealed: bool
    skill_md: str


class Request(Struct, frozen=True, kw_only=True):
    schema_version: int = 1
    run_id: str
    halves: list[Half] = []
    catalogue: list[CatalogueEntry] = []
    usage_reads: list[dict[str, Any]] = []
    usage_shown: list[dict[str, Any]] = []
    outcome_summary: dict[str, Any] = msgspec.field(default_factory=lambda: {"adopted_units": []})
    history: dict[str, Any] | msgspec.UnsetType = msgspec.UNSET

    @property
    def traces(self) -> list[tuple[str, Trace]]:
        """Every trace, as (harness, trace)."""
        return [(half.harness, trace) for half in self.halves for trace in half.sessions]

    def encoded(self) -> bytes:
        """The request as JSON, without the NULs and lone surrogates for which Sno would refuse it."""
        return msgspec.json.encode(_with_valid_text(self))

    @staticmethod
    def decoded(body: bytes) -> "Request":
        return msgspec.json.decode(body, type=Request)

    def without(self, gone: Collection[tuple[str, str]], unique: str) -> "Request":
        """The request without the (harness, trace id) pairs in `gone`.

        Its id ends in `unique`, because Sno does not let one id stand for two different requests.
        """
        kept = [(harness, trace) for harness, trace in self.traces if (harness, trace.trace_id) not in gone]
        names = {trace.session_id for _, trace in kept}
        return replace(
            self,
            run_id=f"{self.run_id.partition('-local-')[0]}-local-{unique}",
            halves=halves(kept),
            usage_reads=[row for row in self.usage_reads if row["session_id"] in names],
            usage_shown=[row for row in self.usage_shown if row["session_id"] in names],
        )


def halves(traces: Sequence[tuple[str, Trace]]) -> list[Half]:
    """The (harness, trace) pairs, grouped by harness."""
    grouped = {name: [trace for harness, trace in traces if harness == name] for name in HARNESSES}
    return [Half(name, sessions) for name, sessions in grouped.items() if sessions]


def chunks(trace_id: str, lines: Iterable[Line]) -> list[Chunk]:
    """The lines in chunks of Sno's size, each under a heading. No line is split."""
    groups = list(_groups(lines)) or [[]]
    made = []
    for index, group in enumerate(groups, 1):
        first, last = (group[0].number, group[-1].number) if group else (0, 0)
        body = "".join(f"{line.text}\n" for line in group)
        oversized = " oversized" if _utf16_length(body) > _CHUNK_UNITS else ""
        head = f"{trace_id} chunk {index} of {len(groups)} lines {first}-{last}{oversized}\n"
        made.append(Chunk(f"{trace_id}#{index}", first, last, head + body))
    return made


def catalogue_entry(path: str, folder_name: str, skill_md: str, *, sealed: bool) -> CatalogueEntry:
    """A skill's entry, with the name and description from its front matter."""
    name = next(iter(reminders.values(skill_md, "name")), "") or folder_name
    description = next(iter(reminders.values(skill_md, "description")), "")
    return CatalogueEntry(path, name, description, sealed, skill_md)


def sendable(text: str) -> str:
    """The text without the NULs and lone surrogates that Sno refuses."""
    return valid_text(text)


def _groups(lines: Iterable[Line]) -> Iterator[list[Line]]:
    group: list[Line] = []
    size = 0
    for line in lines:
        units = _utf16_length(line.text) + 1
        if group and size + units > _CHUNK_UNITS:
            yield group
            group, size = [], 0
        group.append(line)
        size += units
    if group:
        yield group


def _utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def _with_valid_text(value: object) -> object:
    if isinstance(value, str):
        return sendable(value)
    if isinstance(value, Struct):
        value = msgspec.structs.asdict(value)
    if isinstance(value, dict):
        return {
            _with_valid_text(key): _with_valid_text(each)
            for key, each in value.items()
            if each is not msgspec.UNSET
        }
    return [_with_valid_text(each) for each in value] if isinstance(value, list | tuple) else value
