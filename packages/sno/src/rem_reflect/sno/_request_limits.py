"""How much one request holds, and how it refers to a session's skills. Sizes are in characters."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Protocol

from rem_reflect.quotes import Line
from rem_reflect.redaction import redact

from ._request import CatalogueEntry

PROSE_LIMIT = 100_000
"""For one prompt or reply in an upload."""
LABEL_PROSE_LIMIT = 4000
"""For one prompt or reply that the labelling model is shown."""
REASON_LIMIT = 500
_MOST_SESSIONS = 40
_REQUEST_LIMIT = 8_000_000
_VERSION_LIMIT = 1_000_000
_LABEL_LIMIT = 120_000


class PathRules(Protocol):
    """The functions of `os.path` that only read a path's text. They differ on Windows."""

    def basename(self, path: str, /) -> str: ...
    def dirname(self, path: str, /) -> str: ...
    def isabs(self, path: str, /) -> bool: ...
    def normpath(self, path: str, /) -> str: ...


def is_full(sessions: int, size: int) -> bool:
    """Whether a request with so many sessions and characters can take no further session."""
    return sessions >= _MOST_SESSIONS or size >= _REQUEST_LIMIT


def within_version_limit(lines: Iterable[Line]) -> Iterator[Line]:
    """The first lines of a session, up to about the size of one version. The rest is the next version.

    A version has to begin with a prompt or a call on a new source line, so the cut waits for one.
    """
    size = last_source_line = 0
    for line in lines:
        record = line.record
        can_begin = record.source_line > last_source_line and record.kind in ("prompt", "script", "call")
        if size >= _VERSION_LIMIT and can_begin:
            return
        size += len(line.text)
        last_source_line = max(last_source_line, record.source_line)
        yield line


def label_limit(asked_by_sno: int | None) -> int:
    """How much of a session the labelling model is shown. There is always room for its first and last line."""
    if asked_by_sno is None:
        return _LABEL_LIMIT // 2
    return min(max(asked_by_sno, 2 * LABEL_PROSE_LIMIT), _LABEL_LIMIT)


def skill_reference(
    name: str, folder: str | None, catalogue: Sequence[CatalogueEntry], paths: PathRules
) -> str:
    """How a trace names a skill that was loaded: by its folder, or as `unresolved:NAME` if that is unknown."""
    for entry in catalogue:
        installed_in = paths.dirname(entry.path)
        if folder and installed_in == paths.normpath(folder):
            return installed_in
        if not folder and name in (entry.name, paths.basename(installed_in)):
            return installed_in
    return redact(folder if folder and paths.isabs(folder) else f"unresolved:{name}")
