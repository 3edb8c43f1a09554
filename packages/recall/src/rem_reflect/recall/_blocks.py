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
    lines = [(each.id, f"- {each.id} · When {each.trigger}: {each.advice}") for each in lessons]
    return listing(heading, lines, footer, budget, size)


def listing(
    heading: str, items: Sequence[tuple[str, str]], footer: list[str], budget: int, size: Size
) -> Block:
    """As many whole lines, best first, as fit in `budget`. Each item is an id and its line."""

    def text(lines: Sequence[str], left_out: int) -> str:
        notice = [f"({left_out} more did not fit.)"] if left_out else []
        return "\n".join([OPEN, heading, *lines, *notice, *footer, CLOSE])

    room = budget - size(text([], len(items)))
    lines, shown, dropped = [], [], []
    for key, raw in items:
        if len(raw) < room and size(line := inert(raw)) < room:
            room -= size(line) + 1
            lines.append(line)
            shown.append(key)
        else:
            dropped.append(key)
    return Block(text(lines, len(dropped)) if lines else "", tuple(shown), tuple(dropped))


def inert(text: str) -> str:
    """One line that cannot close our block, nor the agent's own around it."""
    line = " ".join(text.split())
    lower = line.lower()
    return line.replace("<", "‹") if "rem-reflect" in lower or "system-reminder" in lower else line
