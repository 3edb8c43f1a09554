"""The text that agents are given. It is marked, so that it never comes back as evidence."""

from collections.abc import Callable, Sequence

from ._model import Block, Lesson

OPEN, CLOSE = "<rem-reflect>", "</rem-reflect>"
Size = Callable[[str], int]


def index(
    lessons: Sequence[Lesson], read_command: str, budget: int, size: Size = len, notice: str = ""
) -> Block:
    """The list that opens a session, and a last line that is given if there is room."""
    heading = "Lessons from earlier sessions, each accepted by the owner:"
    footer = [f"To see the evidence for one, run: {inert(read_command)}"]
    block = _block(heading, lessons, [*footer, notice] if notice else footer, budget, size)
    if block.text or not notice:
        return block
    block, alone = _block(heading, lessons, footer, budget, size), "\n".join([OPEN, notice, CLOSE])
    return block if block.text or size(alone) > budget else block._replace(text=alone)


def reminder(lessons: Sequence[Lesson], subject: str, budget: int, size: Size = len) -> Block:
    return _block(f"Accepted by the owner, and bearing on this {subject}:", lessons, [], budget, size)


def guard_reason(lesson: Lesson) -> str:
    return inert(f"[rem-reflect] The owner's guard {lesson.id} stopped this command. {lesson.advice}")


def _block(heading: str, lessons: Sequence[Lesson], footer: list[str], budget: int, size: Size) -> Block:
    """As many whole lessons, best first, as fit in `budget`."""

    def text(lines: Sequence[str], left_out: int) -> str:
        notice = [f"({left_out} more did not fit.)"] if left_out else []
        return "\n".join([OPEN, heading, *lines, *notice, *footer, CLOSE])

    room = budget - size(text([], len(lessons)))
    lines, shown, dropped = [], [], []
    for lesson in lessons:
        if len(lesson.advice) < room and size(line := _line(lesson)) < room:
            room -= size(line) + 1
            lines.append(line)
            shown.append(lesson.id)
        else:
            dropped.append(lesson.id)
    return Block(text(lines, len(dropped)) if lines else "", tuple(shown), tuple(dropped))


def _line(lesson: Lesson) -> str:
    return inert(f"- {lesson.id} · When {lesson.trigger}: {lesson.advice}")


def inert(text: str) -> str:
    """One line that cannot close our block, nor the agent's own around it."""
    line = " ".join(text.split())
    lower = line.lower()
    return line.replace("<", "‹") if "</rem-reflect" in lower or "system-reminder" in lower else line
