"""Finding the call that fixed a failure."""

from collections.abc import Sequence

from rem_reflect.lessons._calls import _commands as commands
from rem_reflect.lessons._calls._support import worked
from rem_reflect.lessons._model import Call
from rem_reflect.shell import split


def detour(calls: Sequence[Call], fix: str) -> tuple[Call, ...]:
    """The calls from the first, which failed, to its fix, with both. Empty if no fix is among them.

    The fix is a call that worked, and that holds `fix` or does the same job. An edit before it is other work,
    and the owner's refusal is a correction: neither is counted.
    """
    failed = calls[0]
    jobs = _jobs(failed)
    for index, call in enumerate(calls):
        if call.denier == "owner" or call.outcome == "interrupted":
            break
        if index == 0 or not worked(call):
            continue
        # A call that was sent before the error came back is no answer to it.
        is_answer = call.line >= (failed.result_line or failed.line)
        if is_answer and ((fix and fix in call.target) or jobs & _jobs(call)):
            return tuple(calls[: index + 1])
        if call.kind == "edit":
            break
    return ()


def _jobs(call: Call) -> set[tuple[str, ...]]:
    """The programs that a shell call runs, other than to look around; or a tool with its file's name."""
    if call.kind != "shell":
        return {(call.tool, call.target.replace("\\", "/").rpartition("/")[2])}
    acting = (each for each in split(call.target) if not (each.piped or commands.is_look(each)))
    started = [commands.unwrapped(each.words) for each in acting]
    # `uv run pytest` does the job of `pytest`.
    inner = [words[2:] for words in started if words[1:2] == ("run",) and words[2:]]
    return {commands.program(words) for words in (*started, *inner)}
