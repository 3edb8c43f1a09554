"""Reads the owner's prompts from Claude Code's turns and its queue.

Text typed while the agent works is a Prompt at once, since old versions record it nowhere else.
If it then arrives as a turn or an attachment, that replaces it.
"""

from collections.abc import Callable

from ..._decoding import digest, remember, text_of
from ..._events import (
    Event,
    Prompt,
    Retracted,
    Via,
)
from . import wording
from .records import Record
from .state import Memory, Place


class Prompts:
    def __init__(self, memory: Memory, place: Place, events: list[Event]) -> None:
        self.memory, self.events, self._place = memory, events, place

    def add(self, key: str, text: str, via: Via) -> None:
        if not self._place.subagent:
            self.events.append(Prompt(self._place.session, key, self._place.line, self._place.at, text, via))

    def turn(self, key: str, texts: list[str], via: Via | None) -> None:
        parts = [words for text in texts if (words := wording.owner_words(text))]
        if not parts or self._place.subagent:
            return
        text = "\n".join(words for words, _ in parts)
        if parts[0][1] == "command" and (name := wording.slash_command(text)):
            self.memory.skill = (key, name[:100])
        was_queued = self._retract(text, absorbed=via == "queued" or self.memory.dequeued)
        if self.memory.queued and self.memory.dequeued and not was_queued:
            # Several queued texts can be sent as one turn, a line each.
            for piece in text.split("\n"):
                self._retract(piece.strip(), absorbed=False)
        self.add(key, text, via or parts[0][1])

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
            begin_record()
            if record.operation == "popAll":
                self._retract(text, absorbed=True)
            elif record.operation == "enqueue":
                key = "queued:" + digest(
                    f"{record.timestamp or (self._place.session, self._place.line)} {text}"
                )
                remember(memory.queued, key, (digest(text), False), 16)
                self.add(key, text, "queued")
