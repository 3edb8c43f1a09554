"""What checks remember of a session, in two files beside its log. They hold no command, path or text."""

import json
import os

from rem_reflect.recall import Stop

from . import session_log


class CheckState:
    def __init__(self, store: str, agent: str, session: str) -> None:
        stem = os.path.splitext(session_log.path_of(store, agent, session))[0]
        self._notes, self._turn = f"{stem}.checks", f"{stem}.turn"
        self.paths = (self._notes, self._turn)

    def notes(self) -> str:
        """The state that `checks.judge` takes."""
        return session_log.contents(self._notes).decode(errors="replace")

    def add_notes(self, lines: str) -> None:
        if lines:
            session_log.add_to(self._notes, lines.encode(errors="replace"))

    def turn(self) -> list[Stop]:
        """The stops, overrides and send-backs since the owner's last prompt."""
        stops = []
        for line in session_log.contents(self._turn).split(b"\n"):
            try:
                stops.append(Stop(*json.loads(line)))
            except (ValueError, TypeError):
                continue
        return stops

    def add_to_turn(self, stops: list[Stop]) -> bool:
        """Whether the stops could be recorded."""
        return session_log.add_to(self._turn, "".join(f"\n{json.dumps(stop)}" for stop in stops).encode())

    def start_turn(self) -> None:
        try:
            os.remove(self._turn)
        except OSError:
            return
