"""The list of lessons that opens a session."""

from collections.abc import Callable, Sequence

from ._model import Block, Lesson

OPEN, CLOSE = "<rem-reflect>", "</rem-reflect>"
_HEADING = "Lessons from earlier sessions, each accepted by the owner:"


def index(
    lessons: Sequence[Lesson], read_command: str, budget: int, size: Callable[[str], int] = len
) -> Block:
    """As many whole lessons, best first, as fit in `budget`."""
    footer = f"To see the evidence for one, run: {_inert(read_command)}"

    def text(lines: Sequence[str], left_out: int) -> str:
        notice = [f"({left_out} more did not fit.)"] if left_out else []
        return "\n".join([OPEN, _HEADING, *lines, *notice, footer, CLOSE])

    room = budget - size(text([], len(lessons)))
    lines, shown, dropped = [], [], []
    for lesson in lessons:
        line = _line(lesson)
        if size(line) < room:
            room -= size(line) + 1
            lines.append(line)
            shown.append(lesson.id)
        else:
            dropped.append(lesson.id)
    return Block(text(lines, len(dropped)) if lines else "", tuple(shown), tuple(dropped))


def _line(lesson: Lesson) -> str:
    return _inert(f"- {lesson.id} · When {lesson.trigger}: {lesson.advice}")


def _inert(text: str) -> str:
    """One line that cannot close the block around it."""
    return (
        " ".join(text.split()).replace("</", "<\u200b/") if CLOSE in text.lower() else " ".join(text.split())
    )
