"""What an instruction file already tells an agent."""

from collections.abc import Iterable

from ._model import Lesson


def told_by_file(lessons: Iterable[Lesson], text: str) -> set[str]:
    """The ids of the lessons that the text states in their present words, as `share` or a target writes them."""
    if "<!-- L-" not in text and "** — " not in text:
        return set()
    prose = " ".join(_unfenced(text).split())
    return {lesson.id for lesson in lessons if any(form in prose for form in _forms(lesson))}


def imported_paths(text: str) -> list[str]:
    """The paths that a CLAUDE.md imports. An `@path` in code or in a comment is no import."""
    first, *rest = _unfenced(text).split("<!--")
    visible = " ".join([first, *(part.partition("-->")[2] for part in rest)])
    words = (word for line in visible.split("\n") for part in line.split("`")[::2] for word in part.split())
    return [word[1:] for word in words if word.startswith("@") and "\0" not in word]


def _forms(lesson: Lesson) -> tuple[str, ...]:
    trigger, advice = " ".join(lesson.trigger.split()), " ".join(lesson.advice.split())
    return f"- When {trigger}: {advice} <!-- L-", f"- {advice} <!-- L-", f"** — {advice} ("


def _unfenced(text: str) -> str:
    """The text without its code fences. A Markdown parser is too slow for a hook to import."""
    lines, fence = [], ""
    for line in text.split("\n"):
        start = line.lstrip()
        if fence:
            fence = "" if start.startswith(fence) else fence
        elif start.startswith(("```", "~~~")) and "`" not in start.lstrip("`"):
            fence = start[: len(start) - len(start.lstrip(start[0]))]
        else:
            lines.append(line)
    return "\n".join(lines)
