"""Replays checks over the stored sessions, reading a transcript again where the store kept too little."""

import os
from collections.abc import Collection, Iterator, Sequence
from functools import cache, cached_property

from msgspec.structs import replace

from rem_reflect import audit
from rem_reflect.audit import PastSession, Replayed, Step
from rem_reflect.checks import Check
from rem_reflect.host import git
from rem_reflect.host.sources import Source
from rem_reflect.store import past_sessions
from rem_reflect.store.events import stored_key
from rem_reflect.transcripts import ToolCall

from ..context import Context
from ..history.session_text import UNREADABLE, read_events, transcripts_on_disk


class Replayer:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._root_of = cache(_root_of)

    def each_session(
        self,
        checks: Sequence[Check],
        project: str | None,
        since: float = 0,
        only: Collection[tuple[str, str]] | None = None,
    ) -> Iterator[list[Replayed]]:
        """For each session, newest first, what each of the checks found. No `project` means all of them."""
        for session in past_sessions.newest_first(self._context.db, project, since, only):
            yield self.session(checks, session, since)

    def session(self, checks: Sequence[Check], session: PastSession, since: float = 0) -> list[Replayed]:
        """What each check found. Steps before `since` are not counted, but what they left owed is."""
        return audit.replay(checks, self._completed(session, checks), self._root_of, since)

    @cached_property
    def _sources(self) -> dict[tuple[str, str], Source]:
        return transcripts_on_disk(self._context.homes, self._context.settings.owner_senders)

    def _completed(self, session: PastSession, checks: Sequence[Check]) -> PastSession:
        wanted = audit.to_read_again(checks, session, self._root_of)
        keys = {step.key for step in wanted}
        calls: dict[int, ToolCall] = {}
        for name in {step.source for step in wanted}:
            calls |= self._whole_calls(session.agent, name, keys)
        if not calls:
            return session
        return replace(session, threads=[[_whole(step, calls) for step in each] for each in session.threads])

    def _whole_calls(self, agent: str, name: str, keys: set[int]) -> dict[int, ToolCall]:
        """The calls with these keys, or none if the transcript is gone or cannot be read."""
        if (source := self._sources.get((agent, name))) is None:
            return {}
        try:
            calls = (event for event in read_events(source) if isinstance(event, ToolCall))
            return {key: call for call in calls if (key := stored_key(agent, call.key)) in keys}
        except UNREADABLE:
            return {}


def _whole(step: Step, calls: dict[int, ToolCall]) -> Step:
    call = calls.get(step.key)
    if call is None or call.kind != step.kind:
        return step
    return replace(step, text=call.target, arguments=call.arguments or {})


def _root_of(folder: str) -> str | None:
    """The top of the checkout, if the folder is still there. A removed worktree may have lain inside another."""
    return git.working_tree(folder) if os.path.isdir(folder) else None
