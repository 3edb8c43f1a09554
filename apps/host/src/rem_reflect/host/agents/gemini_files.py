"""A session of Gemini CLI. Its folder and its parent are known only from where the file lies."""

import json
import math
import os
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from msgspec.structs import replace

from rem_reflect import transcripts
from rem_reflect.transcripts import Event, Reading, SessionInfo, State, ToolCall

from ..line_files import LineFile


class GeminiFile(LineFile, frozen=True):
    """`name` is its path below `chats`: `session-….jsonl`, or `<parent id>/<id>.jsonl` for a subagent."""

    project: str = ""

    @property
    def stamp(self) -> str:
        return f"{super().stamp} {self.project}"

    def age(self) -> tuple[float, float]:
        started, modified = super().age()
        return math.inf if "/" in self.name else started, modified

    def fingerprint(self, state: State) -> str:
        """Includes the project, so that the file is read again if its project becomes known."""
        return "" if self.format == "gemini-json" else super().fingerprint(state) + self.project

    def read(self, state: State, *, whole: bool = False) -> Iterator[Reading]:
        if self.format == "gemini-json":
            yield self._events(Path(self.path).read_bytes(), State(), whole)
        else:
            yield from super().read(state, whole=whole)

    def _events(self, data: bytes, state: State, whole: bool) -> Reading:
        name = os.path.splitext(self.name)[0]
        reading = transcripts.read(self.format, data, state, name=name, whole=whole, final=True)
        return Reading([self._completed(event) for event in reading.events], reading.state)

    def _completed(self, event: Event) -> Event:
        if isinstance(event, SessionInfo):
            return replace(event, cwd=self.project or None)
        if isinstance(event, ToolCall) and event.cwd:
            return replace(event, cwd=os.path.normpath(os.path.join(self.project, event.cwd)))
        return event


def session_file(path: str, status: os.stat_result, chats: str, project: str) -> GeminiFile:
    """The session at `path`, which lies below the folder `chats`."""
    name = os.path.relpath(path, chats).replace(os.sep, "/")
    format = "gemini" if path.endswith(".jsonl") else "gemini-json"
    return GeminiFile("gemini", format, name, path, status.st_size, status.st_mtime_ns, project=project)


def project_of(folder: Path) -> str:
    """The project whose sessions `tmp/<folder>` holds, or "" if nothing says.

    Older versions named the folder by a hash of the project's path, which a known path can be matched to.
    """
    with suppress(OSError, ValueError):
        return (folder / ".project_root").read_text("utf-8-sig").strip()
    with suppress(OSError, ValueError, LookupError, AttributeError, TypeError, RecursionError):
        known = json.loads((folder.parent.parent / "projects.json").read_bytes())["projects"]
        for path, short_name in known.items():
            if folder.name in (short_name, sha256(path.encode()).hexdigest()):
                return str(path)
    return ""
