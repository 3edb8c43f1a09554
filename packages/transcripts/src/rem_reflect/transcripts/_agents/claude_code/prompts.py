"""Reads the owner's prompts from Claude Code's turns and its queue.

Text typed while the agent works is a Prompt at once, since old versions record it nowhere else.
If it then arrives as a turn or an attachment, that replaces it; if it arrives as a machine's, it is taken back.
"""

from collections.abc import Callable

from ..._decoding import digest, remember, text_of, try_decode
from ..._events import (
    Event,
    Prompt,
    Retracted,
    SessionInfo,
    Told,
    Via,
)
from . import records, speakers, wording
from .records import Attachment, Block, Record
from .state import Memory, Place

TIMER_TOOLS = ("CronCreate", "ScheduleWakeup")


class Prompts:
    def __init__(self, memory: Memory, place: Place, events: list[Event]) -> None:
        self.memory, self.events, self._place = memory, events, place

    def add(self, key: str, text: str, via: Via) -> None:
        if not self._place.subagent:
            self.events.append(Prompt(self._place.session, key, self._place.line, self._place.at, text, via))

    def note_reply(self) -> None:
        self.memory.dequeued = self.memory.timer_fired = False
        if self.memory.driver == "script" and not self._place.subagent:
            self.memory.replied_at = self._place.at

    def note_timer(self, call: Block) -> None:
        if timer := try_decode(records.TIMER, call.input):
            remember(self.memory.timers, digest(timer.prompt.strip()), True, 16)

    def turn(self, record: Record, key: str, texts: list[str], via: Via | None) -> None:
        if self._place.subagent:
            return
        if plan := wording.plan_in(texts[0]):
            self.events.append(Told(self._place.session, key, self._place.line, self._place.at, plan, "plan"))
        memory, human = self.memory, speakers.is_marked_human(record)
        by_machine = speakers.is_machine_turn(record) or (memory.timer_fired and not human)
        memory.timer_fired = False
        if not by_machine:
            self._note_driver(record, texts)
        # A script can resume a session that the owner began.
        resumed = memory.driver == "person" and record.entrypoint == "sdk-cli"
        self._arrive(key, texts, via, by_machine=by_machine or resumed, human=human)

    def attachment(self, attached: Attachment, key: str) -> None:
        if not self._place.subagent:
            by_machine, human = speakers.is_machine_attachment(attached), speakers.is_marked_human(attached)
            self._arrive(key, [text_of(attached.prompt)], "queued", by_machine=by_machine, human=human)

    def _note_driver(self, record: Record, texts: list[str]) -> None:
        memory = self.memory
        memory.in_conductor = memory.in_conductor or speakers.is_in_conductor(record)
        if not memory.driver:
            memory.driver = "script" if speakers.is_scripted(record) else "person"
        if memory.driver == "script" and self._shows_a_person(record, texts):
            memory.driver = "person"
            self.events.append(SessionInfo(self._place.session, cwd=record.cwd or None, attended=True))

    def _shows_a_person(self, record: Record, texts: list[str]) -> bool:
        asked_at, replied_at = self._place.at, self.memory.replied_at
        return speakers.may_be_an_app(record) and (
            speakers.is_marked_human(record)
            or self.memory.in_conductor
            or any(map(wording.has_an_apps_context, texts))
            or bool(asked_at and replied_at and speakers.is_a_persons_pause(asked_at - replied_at))
        )

    def _arrive(self, key: str, texts: list[str], via: Via | None, *, by_machine: bool, human: bool) -> None:
        if by_machine and not self.memory.queued:
            return
        parts = [words for text in texts if (words := wording.owner_words(text, marked_human=human))]
        if not parts:
            return
        text = "\n".join(words for words, _ in parts)
        was_queued = self._retract(text, absorbed=by_machine or via == "queued" or self.memory.dequeued)
        if self.memory.queued and self.memory.dequeued and not was_queued:
            # Several queued texts can be sent as one turn, a line each.
            for piece in text.split("\n"):
                self._retract(piece.strip(), absorbed=False)
        if by_machine or self._is_button(text) or (not human and self._is_scheduled(text)):
            return
        if parts[0][1] == "command" and (name := wording.slash_command(text)):
            self.memory.skill = (key, name[:100])
        self.add(key, text, via or parts[0][1])

    def _is_button(self, text: str) -> bool:
        return self.memory.in_conductor and wording.is_conductors_button(text)

    def _is_scheduled(self, text: str) -> bool:
        return bool(self.memory.timers) and digest(text) in self.memory.timers

    def _retract(self, text: str, absorbed: bool) -> bool:
        """Retracts the queued prompt with this text, and returns whether there was one.

        A prompt that has left the queue matches only if `absorbed`.
        """
        queued = self.memory.queued
        wanted = digest(text) if queued else ""
        for key, (text_digest, was_removed) in reversed(queued.items()):
            if text_digest == wanted and (absorbed or not was_removed):
                del queued[key]
                self.events.append(Retracted(self._place.session, key, self._place.line, self._place.at))
                return True
        return False

    def queue(self, record: Record, begin_record: Callable[[], str]) -> None:
        memory = self.memory
        if record.operation == "dequeue":
            memory.dequeued = True
        elif record.operation == "remove":
            # Old versions do not say which text left the queue.
            memory.queued = {key: (text_digest, True) for key, (text_digest, _) in memory.queued.items()}
        elif words := wording.owner_words(text_of(record.content)):
            text = words[0]
            # A command is not absorbed: it gets a record of its own when it runs.
            if wording.slash_command(text) or text.startswith("!") or words[1] == "command":
                return
            if self._is_button(text) or self._is_scheduled(text):
                return
            begin_record()
            if record.operation == "popAll":
                self._retract(text, absorbed=True)
            elif record.operation == "enqueue":
                key = "queued:" + digest(
                    f"{record.timestamp or (self._place.session, self._place.line)} {text}"
                )
                remember(memory.queued, key, (digest(text), False), 16)
                self.add(key, text, "queued")
