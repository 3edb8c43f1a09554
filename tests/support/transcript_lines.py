"""Builders of transcript records, and `jsonl` to turn them into a file's bytes."""

import json
from itertools import count

AT = "2026-03-01T10:00:00Z"
_ids = count()


def jsonl(*records):
    return b"".join(json.dumps(record).encode() + b"\n" for record in records)


def claude(kind, **fields):
    base = {"type": kind, "uuid": f"u{next(_ids)}", "sessionId": "s", "cwd": "/repo", "timestamp": AT}
    return base | fields


def claude_user(content, **fields):
    return claude("user", message={"role": "user", "content": content}, **fields)


def claude_reply(*blocks, id="m", output=5, stop=None, **fields):
    usage = {"input_tokens": 3, "cache_read_input_tokens": 100, "output_tokens": output}
    message = {"id": id, "model": "model", "content": list(blocks), "usage": usage, "stop_reason": stop}
    return claude("assistant", message=message, **fields)


def claude_call(key, tool, given, **fields):
    block = {"type": "tool_use", "id": key, "name": tool, "input": given}
    return claude_reply(block, id=f"m-{key}", **fields)


def claude_result(key, text, error=False, **fields):
    block = {"type": "tool_result", "tool_use_id": key, "content": text, "is_error": error}
    return claude_user([block], **fields)


def claude_queue(operation, content=None):
    return {"type": "queue-operation", "operation": operation, "timestamp": AT, "content": content}


def codex(kind, **payload):
    return {"timestamp": AT, "type": kind, "payload": payload}


def codex_header(id="s", **fields):
    return codex("session_meta", id=id, cwd="/repo", **fields)


def codex_event(kind, **payload):
    return codex("event_msg", type=kind, **payload)


def codex_call(key, tool, **given):
    return codex("response_item", type="function_call", call_id=key, name=tool, arguments=json.dumps(given))


def codex_script(key, source):
    return codex("response_item", type="custom_tool_call", call_id=key, name="exec", input=source)


def codex_output(key, *texts):
    output = texts[0] if len(texts) == 1 else [{"type": "input_text", "text": text} for text in texts]
    return codex("response_item", type="function_call_output", call_id=key, output=output)


def codex_ran(command, code, output=""):
    item = {"type": "CommandExecution", "id": f"exec-{next(_ids)}", "command": ["/bin/sh", "-lc", command]}
    return codex_event("item_completed", item=item | {"exit_code": code, "aggregated_output": output})


def codex_tokens(total, last):
    counts = [{"input_tokens": n, "cached_input_tokens": n // 2, "output_tokens": 1} for n in (total, last)]
    return codex_event("token_count", info={"total_token_usage": counts[0], "last_token_usage": counts[1]})
