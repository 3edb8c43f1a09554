"""What the Stop hook writes into three slots, without a model. It changes only its own lines."""

import re
from collections.abc import Iterable, Mapping, Sequence

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ._slots import Slot, fitted

_MAX_LINES, _MAX_LINE_LENGTH = 20, 160
_TODO_IN_PROMPT = re.compile(r"^[ \t*-]{0,6}to-?do ?[:：] ?(\S.*)", re.IGNORECASE | re.MULTILINE)
_OPEN = ("pending", "in_progress")
_FILES_HEADING = "Recently edited files:"


class Work(Struct, frozen=True):
    """One session so far, oldest first."""

    day: str
    prompts: Sequence[str]
    planning: Sequence[tuple[str, str]]
    """The tool and the arguments of each call that kept a to-do list."""
    edited: Sequence[str]
    commands: int
    failures: int


class _TodoCall(Struct):
    items: list[tuple[str, str]] | None = None
    subject: str = ""
    status: str = ""
    task: str | int = msgspec.field(default="", name="taskId")


def kept_current(slots: Mapping[str, Slot], work: Work) -> list[Slot]:
    """The slots whose automatic lines change after this work, with their new lines."""
    counts = {"shell commands": work.commands, "failed calls": work.failures}
    figures = ", ".join(f"{name}: {number}" for name, number in counts.items() if number)
    wanted = {
        "pending_items": _pending_lines(slots["pending_items"], _todos(work)),
        "session_patterns": [f"Last session ({work.day}): {figures}"] if figures else None,
        "project_context": _file_lines(slots["project_context"], work.edited),
    }
    updated = [
        replace(slot, automatic=fitted(slot.written, lines, slot.cap))
        for name, lines in wanted.items()
        if lines is not None and not (slot := slots[name]).read_only
    ]
    return [slot for slot in updated if slot != slots[slot.name]]


def _todos(work: Work) -> dict[str, bool]:
    """Each to-do's line, and whether it is still open. One that a later list leaves out is not."""
    todos = {_bullet(text): True for prompt in work.prompts for text in _TODO_IN_PROMPT.findall(prompt)}
    listed, created = list[str](), list[str]()
    for tool, arguments in work.planning:
        try:
            plan = msgspec.json.decode(arguments, type=_TodoCall)
        except msgspec.DecodeError:
            plan = _TodoCall()
        if plan.items is not None:
            todos |= dict.fromkeys(listed, False) | {
                _bullet(text): state in _OPEN for text, state in plan.items
            }
            listed = [_bullet(text) for text, _ in plan.items]
        elif tool == "TaskCreate":
            created.append(_bullet(plan.subject))
            todos[created[-1]] = bool(plan.subject)
        # Claude Code numbers a session's tasks from 1.
        elif plan.status:
            by_number = {str(number): line for number, line in enumerate(created, 1)}
            if line := by_number.get(str(plan.task)):
                todos[line] = plan.status in _OPEN
    return todos


def _pending_lines(slot: Slot, todos: Mapping[str, bool]) -> list[str]:
    finished = {line.casefold() for line, is_open in todos.items() if not is_open}
    lines = dict.fromkeys([*slot.automatic.splitlines(), *todos])
    return [line for line in lines if line.casefold() not in finished and line not in slot.written][
        -_MAX_LINES:
    ]


def _file_lines(slot: Slot, edited: Iterable[str]) -> list[str]:
    known = [line for line in slot.automatic.splitlines() if line != _FILES_HEADING]
    newest_first = dict.fromkeys(reversed([*known, *map(_bullet, edited)]))
    lines = [line for line in newest_first if line not in slot.written][:_MAX_LINES][::-1]
    lines = fitted(f"{slot.written}\n{_FILES_HEADING}", lines, slot.cap).splitlines()
    return [_FILES_HEADING, *lines] if lines else []


def _bullet(text: str) -> str:
    return "- " + " ".join(text.split())[:_MAX_LINE_LENGTH]
