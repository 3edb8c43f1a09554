"""One reply of the scripted model, as each provider's API streams it."""

import json
from dataclasses import dataclass
from uuid import uuid4


@dataclass(frozen=True)
class Call:
    """A tool call. Text in place of arguments is the input of a free-form tool."""

    tool: str
    arguments: dict | str
    namespace: str = ""


def messages(reply, model):
    if isinstance(reply, Call):
        block = {"type": "tool_use", "id": _id("toolu"), "name": reply.tool, "input": {}}
        delta, stop = {"type": "input_json_delta", "partial_json": json.dumps(reply.arguments)}, "tool_use"
    else:
        block, delta, stop = {"type": "text", "text": ""}, {"type": "text_delta", "text": reply}, "end_turn"
    usage = {"input_tokens": 50, "output_tokens": 5}
    message = {"id": _id("msg"), "type": "message", "role": "assistant", "model": model, "content": []}
    return _named_events(
        message_start={"message": message | {"usage": usage}},
        content_block_start={"index": 0, "content_block": block},
        content_block_delta={"index": 0, "delta": delta},
        content_block_stop={"index": 0},
        message_delta={"delta": {"stop_reason": stop}, "usage": usage},
        message_stop={},
    )


def responses(reply, model):
    if isinstance(reply, str):
        item = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": reply}]}
    elif isinstance(reply.arguments, str):
        item = {"type": "custom_tool_call", "input": reply.arguments}
    else:
        item = {"type": "function_call", "arguments": json.dumps(reply.arguments)}
    if isinstance(reply, Call):
        item |= {"name": reply.tool, "call_id": _id("call")}
        item |= {"namespace": reply.namespace} if reply.namespace else {}
    item["id"] = _id("item")
    response = {"id": _id("resp"), "model": model}
    usage = {"input_tokens": 50, "output_tokens": 5, "total_tokens": 55}
    events = {
        "response.created": {"response": response},
        "response.output_item.done": {"output_index": 0, "item": item},
        "response.completed": {"response": response | {"output": [item], "usage": usage}},
    }
    return _named_events(**events)


def completions(reply, model):
    if isinstance(reply, Call):
        function = {"name": reply.tool, "arguments": json.dumps(reply.arguments)}
        call = {"index": 0, "id": _id("call"), "type": "function", "function": function}
        delta, stop = {"tool_calls": [call]}, "tool_calls"
    else:
        delta, stop = {"content": reply}, "stop"
    head = {"id": _id("chatcmpl"), "object": "chat.completion.chunk", "created": 0, "model": model}
    chunks = [
        {"choices": [{"index": 0, "delta": {"role": "assistant"} | delta, "finish_reason": None}]},
        {"choices": [{"index": 0, "delta": {}, "finish_reason": stop}]},
        {"choices": [], "usage": {"prompt_tokens": 50, "completion_tokens": 5, "total_tokens": 55}},
    ]
    return "".join(f"data: {json.dumps(head | chunk)}\n\n" for chunk in chunks) + "data: [DONE]\n\n"


def generated_content(reply, model):
    is_call = isinstance(reply, Call)
    part = {"functionCall": {"name": reply.tool, "args": reply.arguments}} if is_call else {"text": reply}
    candidate = {"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}
    usage = {"promptTokenCount": 50, "candidatesTokenCount": 5, "totalTokenCount": 55}
    return (
        f"data: {json.dumps({'candidates': [candidate], 'usageMetadata': usage, 'modelVersion': model})}\n\n"
    )


GEMINI_PATH = "/v1beta/models"
BY_PATH = {
    GEMINI_PATH: generated_content,
    "/v1/messages": messages,
    "/v1/responses": responses,
    "/v1/chat/completions": completions,
}


def _named_events(**events):
    return "".join(
        f"event: {name}\ndata: {json.dumps({'type': name} | fields)}\n\n" for name, fields in events.items()
    )


def _id(kind):
    return f"{kind}_{uuid4().hex[:20]}"
