"""Records in the formats of pi, omp and Cursor."""

from datetime import UTC, datetime
from itertools import count

_numbers = count(1)
TITLE = {"type": "title", "v": 1, "title": "", "pad": " " * 40}


def pi_entry(kind, **fields):
    number = next(_numbers)
    stamp = datetime.fromtimestamp(1772359200 + number, UTC).isoformat()
    return {"type": kind, "id": f"{number:08x}", "timestamp": stamp, **fields}


def pi_header(session, cwd="/repo", **fields):
    return pi_entry("session", **{"version": 3, "id": session, "cwd": str(cwd), **fields})


def pi_message(role, content, **fields):
    sent = 1772359200000 + next(_numbers)
    return pi_entry("message", message={"role": role, "content": content, "timestamp": sent, **fields})


def pi_call(tool, arguments, stop="toolUse"):
    block = {"type": "toolCall", "id": "call_0", "name": tool, "arguments": arguments}
    return pi_message("assistant", [block], model="m", stopReason=stop, usage={"input": 10, "output": 2})


def pi_result(text, error=False, **fields):
    content = [{"type": "text", "text": text}]
    return pi_message("toolResult", content, toolCallId="call_0", isError=error, **fields)


def cursor_user(words, clock="Monday, Mar 2, 2026, 3:01 PM (UTC-5)"):
    text = (f"<timestamp>{clock}</timestamp>\n" if clock else "") + f"<user_query>\n{words}\n</user_query>"
    return {"role": "user", "message": {"content": [{"type": "text", "text": text}]}}


def cursor_call(tool, given, text="[REDACTED]"):
    blocks = [{"type": "text", "text": text}, {"type": "tool_use", "name": tool, "input": given}]
    return {"role": "assistant", "message": {"content": blocks}}
