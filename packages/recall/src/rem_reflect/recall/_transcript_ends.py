"""Two facts that hooks are not told, read from the last lines of an agent's transcript."""

import json

from ._agents._fields import text_at
from ._blocks import MARK


def read_stop_first(before: str, after: str, stopped_call: str, call: str) -> bool | None:
    """Whether the agent had read a stop when it made `call`, or None if the transcript does not show it yet.

    `before` and `after` are the transcript on either side of the moment of the stop. Two calls of one reply
    are twins, even where the first one's result is written before the second call.
    """
    lines = before + after
    told = lines.find(MARK, len(before))
    made = lines.find(f'"{call}"') if call else -1
    if made < 0:
        return True if told >= 0 else None
    reply = _reply_with(lines, call)
    is_same_reply = bool(reply) and reply == _reply_with(lines, stopped_call)
    return 0 <= told < made and not is_same_reply


def has_failed(lines: str, call: str) -> bool | None:
    """Whether the call failed by the item that Codex writes for it, or None if there is no such item."""
    for record in _records_with(lines, call):
        if text_at(record, "payload", "item", "id") == call:
            return text_at(record, "payload", "item", "status") in ("failed", "declined")
    return None


def _reply_with(lines: str, call: str) -> str:
    """The id of the model's reply that holds the call, or ""."""
    ids = (text_at(record, "message", "id") for record in _records_with(lines, call))
    return next(filter(None, ids), "")


def _records_with(lines: str, call: str) -> list[object]:
    records = []
    for line in lines.split("\n") if call else ():
        if f'"{call}"' in line:
            try:
                records.append(json.loads(line))
            except ValueError:
                continue
    return records
