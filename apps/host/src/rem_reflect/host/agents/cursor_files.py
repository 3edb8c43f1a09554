"""A Cursor transcript. The file has no id, folder or exact time, so these are added from outside it."""

import math
from collections.abc import Iterator

from msgspec.structs import replace

from rem_reflect import transcripts
from rem_reflect.transcripts import Event, Reading, SessionInfo, State

from ..line_files import LineFile


class CursorFile(LineFile, frozen=True):
    """`name` is `<slug>/<id>` or `<slug>/<parent id>/subagents/<id>`."""

    project: str = ""
    """The folder that a hook recorded for the conversation."""

    @property
    def stamp(self) -> str:
        return f"{super().stamp} {self.project}"

    def age(self) -> tuple[float, float]:
        started, modified = super().age()
        # A forked subagent opens with its parent's history, first timestamp included.
        return math.inf if "/subagents/" in self.name else started, modified

    def fingerprint(self, state: State) -> str:
        """Includes the project, so that the file is read again if a hook records the project later."""
        return "" if self.format == "cursor-text" else super().fingerprint(state) + self.project

    def read(self, state: State, *, whole: bool = False) -> Iterator[Reading]:
        for reading in super().read(state, whole=whole):
            state = reading.state
            yield reading
        if self.format == "cursor-text":
            with self._opened() as file:
                file.seek(state.offset)
                yield self._events(file.read(), state, whole, final=True)

    def _events(self, data: bytes, state: State, whole: bool, final: bool = False) -> Reading:
        reading = transcripts.read(self.format, data, state, name=self.name, whole=whole, final=final)
        return Reading([self._completed(event) for event in reading.events], reading.state)

    def _completed(self, event: Event) -> Event:
        if isinstance(event, SessionInfo):
            return replace(event, cwd=self.project or event.cwd)
        return replace(event, at=self.modified_ns / 1e9) if event.at is None else event
