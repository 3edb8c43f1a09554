"""Asks the end of a transcript what a hook's input leaves out."""

import os
import time

from rem_reflect import recall
from rem_reflect.recall import Request, Stop

_WINDOW = 1 << 20
# Claude Code writes its transcript in batches, a tenth of a second apart.
_WRITE_DELAY_SECONDS = 0.2
_TWIN_SECONDS = 2.0
_STARTED_AT = time.time() - time.process_time()


def size(request: Request) -> int:
    """The length of the calling agent's transcript, or -1 if it has none."""
    try:
        return os.path.getsize(_path(request))
    except (OSError, ValueError):
        return -1


def has_read(request: Request, stop: Stop) -> bool:
    """Whether the agent knew of `stop` when it made this call. If not, the two calls are parallel twins."""
    is_same_call = request.call and request.call == stop.call and not request.like_calls_share_id
    if stop.at > _STARTED_AT or is_same_call:
        return False
    if stop.offset < 0:
        return True
    answer = _read_stop_first(request, stop)
    if answer is None and time.time() - stop.at < _TWIN_SECONDS:
        time.sleep(_WRITE_DELAY_SECONDS)
        return bool(_read_stop_first(request, stop))
    return answer is not False


def has_failed(request: Request) -> bool | None:
    """Whether the call failed, or None if neither the hook's input nor the transcript says."""
    if request.failed is not None or not request.call or (end := size(request)) < 0:
        return request.failed
    return recall.has_failed(_text(request, end - _WINDOW, end), request.call)


def _read_stop_first(request: Request, stop: Stop) -> bool | None:
    before = _text(request, stop.offset - _WINDOW, stop.offset)
    after = _text(request, stop.offset, stop.offset + _WINDOW)
    return recall.read_stop_first(before, after, stop.call, request.call)


def _path(request: Request) -> str:
    """A subagent's calls are not in its parent's transcript, but in a folder beside it."""
    if not request.subagent or request.subagent in request.transcript:
        return request.transcript
    folder = os.path.splitext(request.transcript)[0]
    return os.path.join(folder, "subagents", f"agent-{request.subagent}.jsonl")


def _text(request: Request, start: int, end: int) -> str:
    try:
        with open(_path(request), "rb") as file:
            return file.read(end - file.seek(max(start, 0))).decode(errors="replace")
    except OSError:
        return ""
