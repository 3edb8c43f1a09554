"""The text that agents are given. It is marked, so that it never comes back as evidence."""

import sys
from collections.abc import Callable, Sequence

from ._model import Block, Lesson

OPEN, CLOSE = "<rem-reflect>", "</rem-reflect>"
MARK = "[rem-reflect]"
Size = Callable[[str], int]


def index(
    lessons: Sequence[Lesson], read_command: str, budget: int, size: Size = len, notice: str = ""
) -> Block:
    """The list of lessons that opens a session, with `notice` as its last line if there is room."""
    heading = _index_heading(lessons)
    footer = [f"To see the evidence for one, run: {inert(read_command)}"]
    block = _block(heading, lessons, [*footer, notice] if notice else footer, budget, size)
    if block.text or not notice:
        return block
    without_notice = _block(heading, lessons, footer, budget, size)
    notice_alone = "\n".join([OPEN, notice, CLOSE])
    if without_notice.text or size(notice_alone) > budget:
        return without_notice
    return without_notice._replace(text=notice_alone)


def _index_heading(lessons: Sequence[Lesson]) -> str:
    # The two are equally long, which `room_for_index` relies on.
    if any(each.by_sno for each in lessons):
        return "Earlier lessons, each accepted by the owner unless marked:"
    return "Lessons from earlier sessions, each accepted by the owner:"


def room_for_index(
    first: Sequence[Lesson], total: int, read_command: str, size: Size, notice: str = ""
) -> int:
    """The budget in which an index of `total` lessons is sure to show those that come `first`."""
    if not first:
        return 0
    alone = index(first, read_command, sys.maxsize, size, notice)
    return size(f"{alone.text}\n{_left_out(total)}")


def evidence_command(agent: str, session: str, cwd: str) -> str:
    """The command with which this session can read a lesson's evidence."""
    import shlex

    flags = ["--session", session or "unknown", "--agent", agent, "--cwd", cwd]
    return f"rem-reflect lesson ID {shlex.join(flags)}"


def reminder(lessons: Sequence[Lesson], subject: str, budget: int, size: Size = len) -> Block:
    """A block of the lessons that match a `subject`, such as "request" or "error"."""
    unless = " unless marked" if any(each.by_sno for each in lessons) else ""
    return _block(f"Accepted by the owner{unless}, and bearing on this {subject}:", lessons, [], budget, size)


def guard_reason(lesson: Lesson) -> str:
    """What the agent is told when this lesson's guard stops its command."""
    return inert(f"{MARK} The owner's guard {lesson.id} stopped this command. {lesson.advice}")


def _block(heading: str, lessons: Sequence[Lesson], footer: list[str], budget: int, size: Size) -> Block:
    """Lessons in the same words share the first one's line, and count as told with it."""
    alike: dict[str, list[Lesson]] = {}
    for each in lessons:
        alike.setdefault(" ".join(f"{each.trigger}: {each.advice}".split()), []).append(each)
    twins = {group[0].id: [each.id for each in group] for group in alike.values()}
    lines = [
        (each.id, f"- {each.marked_id} · When {each.trigger}: {each.advice}") for each, *_ in alike.values()
    ]
    text, shown, dropped = listing(heading, lines, footer, budget, size)
    return Block(
        text,
        tuple(twin for key in shown for twin in twins[key]),
        tuple(twin for key in dropped for twin in twins[key]),
    )


def listing(
    heading: str, items: Sequence[tuple[str, str]], footer: list[str], budget: int, size: Size
) -> Block:
    """As many whole lines, best first, as fit in `budget`. Each item is an id and its line."""

    def text(lines: Sequence[str], left_out: int) -> str:
        notice = [_left_out(left_out)] if left_out else []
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


def _left_out(count: int) -> str:
    return f"({count} more did not fit.)"


def inert(text: str) -> str:
    """The text on one line, with no tag that could close our block or the agent's block around it."""
    line = " ".join(text.split())
    lower = line.lower()
    return line.replace("<", "‹") if "rem-reflect" in lower or "system-reminder" in lower else line
