"""The part of a session that is shown for capture. It has no tool output, so a web page cannot plant a fact."""

from collections.abc import Iterable

from rem_reflect.quotes import Record, shorten

from .model import Turn

_ROOM, _PROMPT_LIMIT, _REPLY_LIMIT = 40_000, 4000, 1000


def window(records: Iterable[Record]) -> tuple[list[Turn], int | None]:
    """The owner's prompts, each with the last reply to it; and the last line covered, if more follows."""
    turns = list[Turn]()
    for record in records:
        if record.kind == "prompt":
            if sum(len(turn.text) for turn in turns) > _ROOM and record.source_line > turns[-1].line:
                return turns, record.source_line - 1
            turns.append(Turn(record.source_line, record.at, "owner", shorten(record.text, _PROMPT_LIMIT)))
        elif record.kind == "reply" and turns:
            reply = Turn(record.source_line, record.at, "agent", shorten(record.text, _REPLY_LIMIT))
            if turns[-1].speaker == "agent":
                turns.pop()
            turns.append(reply)
    return turns, None
