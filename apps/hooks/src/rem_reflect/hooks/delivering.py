"""Giving an agent the slots, lessons and memories that it needs at this moment."""

import sqlite3
import time
from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice

from rem_reflect import recall
from rem_reflect.host import folders, git, hook_settings, session_log
from rem_reflect.recall import Block, Lesson, Request
from rem_reflect.store import recall_queries

from .deadline import LOCAL_SECONDS, give_up_after
from .offering import waiting_line

_CANDIDATES = 20
_OPENING_MEMORIES, _MEMORIES_A_SESSION, _SHORTEST_PROMPT = 5, 50, 12
_LOOKUP_SECONDS = 4.5


def deliver(agent: str, event: str, request: Request) -> str:
    """The text to add or, before a tool, the reason to stop it."""
    store = folders.store()
    db = recall_queries.open_read_only(store)
    if db is None or not request.cwd:
        return ""
    visit = _Visit(db, store, agent, request)
    answers = {
        "session-start": visit.start,
        "prompt": visit.prompt,
        "tool-failed": visit.failure,
        "before-tool": visit.guard,
    }
    return answers[event]()


def read_command(agent: str, session: str, cwd: str) -> str:
    import shlex

    where = ["--session", session or "unknown", "--agent", agent, "--cwd", cwd]
    return f"rem-reflect lesson ID {shlex.join(where)}"


def opening_block(
    db: sqlite3.Connection,
    store: str,
    project: str,
    budget: int,
    size: Callable[[str], int],
    index: Callable[[int], Block],
) -> Block:
    """The slots, the lessons that `index` gives for the room left, and the memories."""
    slots = recall_queries.slots(db, project) if hook_settings.uses_slots(store) else {}
    memories = recall_queries.memories(db, project, _OPENING_MEMORIES * hook_settings.injects_memory(store))
    return recall.within(
        budget,
        size,
        partial(recall.pinned, slots, size=size),
        index,
        partial(recall.remembered, memories, size=size),
    )


class _Visit:
    def __init__(self, db: sqlite3.Connection, store: str, agent: str, request: Request) -> None:
        self._db, self._store, self._agent, self._request = db, store, agent, request
        self._project = recall_queries.project_at(db, request.cwd, git.checkout_at(request.cwd))
        contract = recall.contract(agent)
        self._size, self._budget = contract.size, min(hook_settings.context_budget(store), contract.CAP)

    def start(self) -> str:
        """A resumed session still holds what it was told; a compacted one does not."""
        held = recall.shown(self._log()) if self._request.source == "resume" else set()
        block = self._index(self._budget)
        if block.ids and held.issuperset(block.ids):
            return ""
        self._record("session-start", block.ids)
        return block.text

    def prompt(self) -> str:
        log = self._log()
        opened, shown = recall.has_opened(log), recall.shown(log)
        opens = self._agent in recall.FORGETFUL or (self._request.may_open and not opened)
        opening = self._index(self._budget) if opens else Block()
        room = self._budget // 3 if opening.text else self._budget
        chosen = self._chosen_by_sno(log)
        fitting = self._fitting(shown.union(opening.ids)) if chosen is None else chosen
        lessons = [each for each in fitting if each.id not in opening.ids]
        memories = self._bearing(shown.union(opening.ids))
        extra = recall.within(
            room,
            self._size,
            lambda _: Block(),
            lambda budget: recall.reminder(lessons, "request", budget, self._size),
            lambda budget: recall.remembered(memories, budget, self._size),
        )
        if extra.ids:
            self._record("prompt", extra.ids)
        if extra.ids and opening.text:
            # What fits this very prompt is worth more than the tail of the index.
            opening = self._index(self._budget - self._size(extra.text) - 1)
        if opens and not (opened and shown.issuperset(opening.ids)):
            self._record("session-start", opening.ids)
        return "\n".join(block.text for block in (opening, extra) if block.text)

    def failure(self) -> str:
        lessons = recall.explaining(
            self._offered(recall_queries.lessons(self._db, self._project)), self._request
        )
        block = recall.reminder(lessons, "error", self._budget, self._size)
        if block.ids:
            self._record("tool-failed", block.ids)
        return block.text

    def guard(self) -> str:
        guards = self._offered(recall_queries.lessons(self._db, self._project, guards_only=True))
        lesson = recall.guarding(guards, self._request.command) if guards else None
        if lesson is None:
            return ""
        self._record("guard", (lesson.id,))
        return recall.guard_reason(lesson)

    def _index(self, budget: int) -> Block:
        request, lessons = self._request, recall_queries.lessons(self._db, self._project)
        offered = self._offered(lessons)
        if len(offered) < len(lessons):
            self._record("withheld", tuple({each.id for each in lessons} - {each.id for each in offered}))
        if self._agent == "cursor":
            from rem_reflect.host.agents import cursor_record

            cursor_record.note(self._store, request.session, git.working_tree(request.cwd) or request.cwd)
        # A session hears of the queue once, however often it is compacted or resumed.
        heard = recall.has_opened(self._log())
        notice = "" if heard else waiting_line(self._db, self._store, self._project, request)
        command = read_command(self._agent, request.session, request.cwd)
        index = partial(recall.index, offered, command, size=self._size, notice=notice)
        return opening_block(self._db, self._store, self._project, budget, self._size, index)

    def _bearing(self, shown: set[str]) -> list[recall.Memory]:
        prompt = self._request.prompt.strip()
        # A memory's id is a UUID, and longer than any lesson's.
        is_sated = sum(len(each) == 36 for each in shown) >= _MEMORIES_A_SESSION
        if (
            len(prompt.encode(errors="replace")) < _SHORTEST_PROMPT
            or is_sated
            or not hook_settings.injects_memory(self._store)
        ):
            return []
        wanted = recall.prompt_terms(prompt)
        found = recall_queries.memories_sharing(self._db, self._project, wanted, _CANDIDATES)
        return recall.bearing([each for each in found if each.id not in shown], wanted)

    def _chosen_by_sno(self, log: list[recall.Delivery]) -> list[Lesson] | None:
        """One attempt, at a session's first prompt; it is used up even where consent forbids it."""
        request = self._request
        if not (request.session and request.prompt.strip() and hook_settings.may_ask_sno()):
            return None
        if any(delivery.moment == "lookup" for delivery in log):
            return None
        self._record("lookup", ())
        lessons = {each.id: each for each in self._offered(recall_queries.lessons(self._db, self._project))}
        give_up_after(_LOOKUP_SECONDS)
        try:
            from pathlib import Path

            from .looking_up import look_up

            ids = look_up(Path(self._store), self._project, request, list(lessons.values()))
        except Exception:
            ids = None
        give_up_after(LOCAL_SECONDS)
        return None if ids is None else [lessons[each] for each in dict.fromkeys(ids) if each in lessons]

    def _fitting(self, shown: set[str]) -> list[Lesson]:
        if not (wanted := recall.prompt_terms(self._request.prompt)):
            return []
        found = recall_queries.lessons_matching(self._db, self._project, recall.any_of(wanted))
        fresh = islice((lesson for lesson in found if lesson.id not in shown), _CANDIDATES)
        return recall.fitting(self._offered(fresh), wanted)

    def _offered(self, lessons: Iterable[Lesson]) -> list[Lesson]:
        return recall.offered(lessons, self._request.session)

    def _log(self) -> list[recall.Delivery]:
        return session_log.of_session(self._store, self._agent, self._request.session)

    def _record(self, moment: str, ids: tuple[str, ...]) -> None:
        if session := self._request.session:
            session_log.append(self._store, recall.Delivery(self._agent, session, moment, time.time(), ids))
