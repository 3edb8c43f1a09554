"""Reads the slots, lessons and memories that an agent needs at this moment, and logs what it was given."""

import time
from collections.abc import Callable, Iterable
from functools import cached_property, partial

from rem_reflect import recall
from rem_reflect.host import folders, git, hook_settings, session_log, ssh, team_file
from rem_reflect.recall import Block, Delivery, Lesson, Memory, Request
from rem_reflect.store import recall_queries
from rem_reflect.store.bare_sqlite import Connection

from .deadline import LOCAL_SECONDS, give_up_after

_MAX_CANDIDATES = 20
_LOOKUP_SECONDS = 4.5


def deliver(db: Connection, agent: str, event: str, request: Request) -> str:
    """The text to add to the agent's context or, before a tool call, the reason to stop it."""
    store = folders.store()
    audience = _audience(store, agent, request)
    # A guard holds whoever asks for the command.
    if audience == "stranger" and event != "before-tool":
        return ""
    # A subagent gets lessons only: slots and memories are about the owner's conversation, not its task.
    call = _HookCall(db, store, agent, request, private=audience == "owner" and not request.subagent)
    handlers = {
        "session-start": call.session_start,
        "subagent-start": call.subagent_start,
        "prompt": call.prompt,
        "tool-failed": call.tool_failed,
        "before-tool": call.before_tool,
    }
    return handlers[event]()


def _audience(store: str, agent: str, request: Request) -> str:
    if (chat := request.chat) and chat.direct is None:
        from rem_reflect.host import chats

        chat = chat._replace(direct=chats.is_direct(agent, request.session))
    return recall.audience(chat, hook_settings.owner_senders(store) if chat else [])


class _HookCall:
    def __init__(self, db: Connection, store: str, agent: str, request: Request, *, private: bool) -> None:
        self._private = private
        self._db, self._store, self._agent, self._request = db, store, agent, request
        self._project = recall_queries.project_at(
            db, request.cwd, git.checkout_at(request.cwd), ssh.real_host
        )
        self._contract = recall.contract(agent)
        self._size = self._contract.size
        self._budget = min(hook_settings.context_budget(store), self._contract.CAP)

    def session_start(self) -> str:
        log = self._read_log()
        opening = self._prepare_opening(log)(self._budget)
        return self._log_reply(recall.reply_at_start(opening, self._request.source, log))

    def subagent_start(self) -> str:
        """The event comes again when a subagent is resumed, and that one still has what it was told."""
        log = self._read_log()
        opening = self._prepare_opening(log)(self._budget)
        return self._log_reply(recall.reply_at_start(opening, "resume", log))

    def prompt(self) -> str:
        log = self._read_log()
        needed = recall.needs_opening(self._agent, self._request, log)
        make_opening = self._prepare_opening(log) if needed else None
        search = partial(self._search, log)
        pins = recall_queries.pins(self._db) if needed else ()
        return self._log_reply(
            recall.reply_to_prompt(log, make_opening, search, self._budget, self._size, pins)
        )

    def tool_failed(self) -> str:
        lessons = self._offered(recall_queries.lessons(self._db, self._project))
        block = recall.reminder(recall.explaining(lessons, self._request), "error", self._budget, self._size)
        if block.ids:
            self._log("tool-failed", block.ids)
        return block.text

    def before_tool(self) -> str:
        lesson = recall.guarding_by_folder(self._guards_in, self._request.command)
        if lesson is None:
            return ""
        self._log("guard", (lesson.id,))
        return recall.guard_reason(lesson)

    def _guards_in(self, folder: str | None) -> list[Lesson]:
        """The guards of the folder's project. In an unknown folder, only those for all projects hold."""
        from rem_reflect.host import command_folders

        if folder is None:
            project = ""
        elif path := command_folders.elsewhere(self._request.cwd, folder):
            project = recall_queries.project_at(self._db, path, git.checkout_at(path), ssh.real_host)
        else:
            project = self._project
        return self._offered(recall_queries.lessons(self._db, project, guards_only=True))

    def _prepare_opening(self, log: list[Delivery]) -> Callable[[int], Block]:
        """A function from a budget to the opening block. Also logs the lessons that trials withhold."""
        db, store, project, request = self._db, self._store, self._project, self._request
        lessons = recall_queries.lessons(db, project, to_tell=True)
        offered = self._offered(lessons)
        # Which side of a trial a session is on is settled by its own start.
        if len(offered) < len(lessons) and not request.subagent:
            self._log("withheld", tuple({each.id for each in lessons} - {each.id for each in offered}))
        if told := self._told_by_file:
            self._log("session-start", tuple(sorted(told)))
            offered = [each for each in offered if each.id not in told]
        if self._contract.NEEDS_FOLDER_NOTED:
            from rem_reflect.host import session_folders

            folder = git.working_tree(request.cwd) or request.cwd
            session_folders.note(store, self._agent, request.session, folder)
        with_memories = self._private and hook_settings.injects_memory(store)
        return partial(
            recall.opening_block,
            recall_queries.slots(db, project) if self._private and hook_settings.uses_slots(store) else {},
            offered,
            recall_queries.opening_memories(db, project) if with_memories else [],
            recall.evidence_command(self._agent, request.session, request.cwd),
            size=self._size,
            pins=recall_queries.pins(db),
            notice=self._notice(log) if self._private else "",
        )

    def _notice(self, log: list[Delivery]) -> str:
        from .offers import propose_lines, waiting_line

        lines = [propose_lines(self._agent, self._request)]
        # A session hears of the queue once, however often it is compacted or resumed.
        if not recall.has_opened(log):
            lines.append(waiting_line(self._db, self._store, self._project, self._request))
        return "\n".join(filter(None, lines))

    def _search(self, log: list[Delivery], known: set[str]) -> tuple[list[Lesson], list[Memory]]:
        chosen = self._lessons_chosen_by_sno(log) if self._private else None
        lessons = self._lessons_for_prompt(known) if chosen is None else chosen
        lessons = [each for each in lessons if each.id not in self._told_by_file]
        return lessons, self._memories_for_prompt(known) if self._private else []

    def _lessons_for_prompt(self, known: set[str]) -> list[Lesson]:
        from .prompt_matching import lessons_for_prompt

        return lessons_for_prompt(self._db, self._project, self._request.session, self._request.prompt, known)

    def _memories_for_prompt(self, known: set[str]) -> list[Memory]:
        prompt = self._request.prompt.strip()
        if not (recall.wants_memories(prompt, known) and hook_settings.injects_memory(self._store)):
            return []
        wanted = recall.prompt_terms(prompt)
        found = recall_queries.memories_sharing(self._db, self._project, wanted, _MAX_CANDIDATES)
        return recall.bearing([memory for memory in found if memory.id not in known], wanted)

    def _lessons_chosen_by_sno(self, log: list[Delivery]) -> list[Lesson] | None:
        """Sno's choice, or None if it was not asked or did not answer.

        A session has one attempt, at its first prompt. It is used up even if consent forbids the call.
        """
        request = self._request
        if not (request.session and request.prompt.strip() and hook_settings.may_ask_sno()):
            return None
        if any(delivery.moment == "lookup" for delivery in log):
            return None
        self._log("lookup", ())
        lessons = {each.id: each for each in self._offered(recall_queries.lessons(self._db, self._project))}
        give_up_after(_LOOKUP_SECONDS)
        try:
            from pathlib import Path

            from .sno_lookup import look_up

            ids = look_up(Path(self._store), self._project, request, list(lessons.values()))
        except Exception:
            ids = None
        give_up_after(LOCAL_SECONDS)
        return None if ids is None else [lessons[each] for each in dict.fromkeys(ids) if each in lessons]

    @cached_property
    def _told_by_file(self) -> set[str]:
        """The ids of the lessons that this agent reads in its checkout's AGENTS.md."""
        # Some kinds of subagent are started without the project's instructions.
        if self._request.subagent:
            return set()
        if not (text := team_file.text_read_by(self._agent, self._request.cwd)):
            return set()
        return recall.told_by_file(recall_queries.lessons(self._db, self._project), text)

    def _offered(self, lessons: Iterable[Lesson]) -> list[Lesson]:
        return recall.offered(lessons, self._request.session)

    def _read_log(self) -> list[Delivery]:
        return session_log.of_session(self._store, self._agent, self._request.session, self._request.subagent)

    def _log_reply(self, reply: recall.Reply) -> str:
        text, to_log = reply
        for moment, ids in to_log.items():
            self._log(moment, ids)
        return text

    def _log(self, moment: str, ids: tuple[str, ...]) -> None:
        if session := self._request.session:
            delivery = Delivery(self._agent, session, moment, time.time(), ids, self._request.subagent)
            session_log.append(self._store, delivery)
