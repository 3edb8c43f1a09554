"""OpenAI's chat completions, which Ollama, llama.cpp and most hosted models also serve."""

import json

from returns.result import Failure, Result, Success

from ._output import failure, last_object, reply, tokens, value_at
from ._shapes import MARK, CutOff, Outage, Reply
from ._window import ADVICE, was_cut


def chat_request(model: str, system: str, prompt: str) -> bytes:
    messages = [{"role": "system", "content": system}] if system else []
    messages.append({"role": "user", "content": f"{MARK}\n\n{prompt.removeprefix(MARK)}"})
    return json.dumps({"model": model, "messages": messages, "stream": False}).encode()


def chat_answer(status: int, body: str, sent: str = "") -> Result[Reply, Outage]:
    """The whole reply to the whole of the text that was `sent`, or why there is none."""
    if 300 <= status < 400:
        return Failure(Outage("error", f"HTTP {status}: redirects are not followed; correct provider_url"))
    completion = last_object(body, "choices")
    if status != 200 or not completion:
        error = last_object(body, "error").get("error")
        return Failure(failure(f"HTTP {status}: {value_at(error, 'message') or error or body}", status))
    usage = completion.get("usage")
    text = value_at(completion, "choices", 0, "message", "content")
    read = tokens(usage, "prompt_tokens")
    if was_cut(sent, read):
        return Failure(Outage("error", f"the model read only {read:,} tokens of a longer text. {ADVICE}"))
    if value_at(completion, "choices", 0, "finish_reason") == "length":
        start = text if isinstance(text, str) else ""
        return Failure(CutOff("error", f"the reply was cut off for lack of room. {ADVICE}", start=start))
    result = reply(text, read, tokens(usage, "completion_tokens"))
    return Failure(result) if isinstance(result, Outage) else Success(result)
