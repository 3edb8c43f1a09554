"""Puts a project's history, its instruction files and its known lessons into the text of a model call."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence, Set
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from rem_reflect.consent import estimate_tokens
from rem_reflect.lessons import Instruction, Session

from ._failures import failure_items
from ._messages import message_items
from ._model import Dossier, Entry, Occurrence, Span
from ._showing import DETAILS, TITLE, Detail, Item, day, digest, fenced, flat, is_ours, make_item

_TOKENS_A_SESSION = 400
_SMALL_HISTORY_TOKENS = 24_000
_BYTES_A_TOKEN = 3
_TAG_BYTES = len("[P1000] \n")
_HEADING_BYTES = len("## 2026-01-01\n")
_FRAME_BYTES = 600
_LETTERS = {"prompt": "P", "failure": "F", "instruction": "I"}


class KnownLesson(Struct, frozen=True):
    """A lesson that the model should not find again. `status` is a word such as "accepted" or "rejected"."""

    id: str
    status: str
    trigger: str
    advice: str


class _Background(Struct, frozen=True):
    """What every part of a dossier holds."""

    project: str
    prompt: str
    instructions: Sequence[Item]
    known: Sequence[KnownLesson]
    notes: Sequence[str]


def new_entries(sessions: Iterable[Session], read: Set[str] = frozenset()) -> int:
    """How many of the sessions' entries are not among the keys in `read`."""
    return sum(item.key not in read and not item.minor for item in _items(list(sessions)))


def build_dossiers(
    project: str,
    sessions: Iterable[Session],
    *,
    instructions: Iterable[Instruction],
    known: Iterable[KnownLesson],
    prompt: str,
    max_tokens: int,
    read: Set[str] = frozenset(),
    cited: Set[str] = frozenset(),
) -> list[Dossier]:
    """The dossiers that hold every entry not in `read`, oldest first; none if nothing is new.

    Room that is left in the last goes to the latest entries that were read but are not `cited`, then to
    routine failures. To carry the lessons of one part into the next, build again with that part's keys in
    `read` and its lessons in `known`.

    A part passes `max_tokens` only where the prompt and a single entry do.
    """
    history = list(sessions)
    items = _items(history)
    new = [item for item in items if item.key not in read and not item.minor]
    if not new:
        return []
    room = (max_tokens - estimate_tokens(prompt)) * _BYTES_A_TOKEN - _FRAME_BYTES
    background, used = _background(project, prompt, list(instructions), list(known), room)
    room -= used
    wanted = max(_SMALL_HISTORY_TOKENS, _TOKENS_A_SESSION * sum(one.parent is None for one in history))
    aim = room - max(0, max_tokens - wanted) * _BYTES_A_TOKEN
    earlier = [item for item in items if item.key in read and item.key not in cited and not item.minor]
    detail = _detail(new, earlier, aim, room)
    parts = _split(sorted(new, key=_time), detail, room)
    minor = [item for item in items if item.minor and item.key not in cited]
    extras = sorted(earlier, key=_time, reverse=True) + (minor if len(parts) == 1 else [])
    parts[-1] += _as_many_as_fit(extras, detail, aim - _size(parts[-1], detail))
    if left_out := len(minor) - sum(item.minor for item in parts[-1]):
        note = f"Left out: {left_out} routine failures of tests, compilers, searches and edits."
        background = replace(background, notes=[*background.notes, note])
    order = {item.key: place for place, item in enumerate(items)}
    return [_dossier(background, sorted(part, key=lambda item: order[item.key]), detail) for part in parts]


def _detail(new: list[Item], earlier: list[Item], aim: int, room: int) -> Detail:
    """The most detail that keeps to `aim`. The very least is used only where it saves a second call."""
    *richer, lean, least = DETAILS
    size = _size(new, lean)
    if size > aim:
        return least if size > room and _size(new, least) <= room else lean
    return DETAILS[bisect_left(richer, True, key=lambda one: _size(new + earlier, one) <= aim)]


def _items(sessions: Sequence[Session]) -> list[Item]:
    return message_items(sessions) + failure_items(sessions)


def _background(
    project: str,
    prompt: str,
    instructions: Sequence[Instruction],
    known: Sequence[KnownLesson],
    room: int,
) -> tuple[_Background, int]:
    """The background and its size. Instructions and known lessons each get at most a sixth of the room."""
    lines = [_instruction_item(one) for one in instructions if one.text.strip() and not is_ours(one.text)]
    shown = _as_many_as_fit(lines, DETAILS[0], room // 6)
    listed, size = [], 0
    for lesson in sorted(known, key=lambda one: one.status == "pending"):
        if size + (needed := len(_known_line(lesson).encode()) + 1) <= room // 6:
            listed.append(lesson)
            size += needed
    left_out = {
        "lines of instruction files, for lack of room": len(lines) - len(shown),
        "known lessons, for lack of room": len(known) - len(listed),
    }
    notes = [f"Left out: {count} {what}." for what, count in left_out.items() if count]
    return _Background(project, prompt, shown, listed, notes), size + _size(shown, DETAILS[0])


def _instruction_item(line: Instruction) -> Item:
    occurrence = Occurrence("", "", line.file, line.line, 0, (Span("file", line.text, line.line),))
    return make_item("instruction", [occurrence], partial(_show_instruction, line.text))


def _show_instruction(text: str, _: Detail) -> str:
    return fenced("", text, 400)


def _known_line(lesson: KnownLesson) -> str:
    return (
        f"{lesson.id} {lesson.status} {fenced('when', lesson.trigger, 100)} {fenced('', lesson.advice, 300)}"
    )


def _time(item: Item) -> float:
    return max(one.at for one in item.occurrences)


def _heading(item: Item) -> tuple[str, str]:
    """The session or file that the item is listed under. Failures stand together."""
    first = item.occurrences[0]
    return ("", "") if item.kind == "failure" else (first.session, first.file)


def _sizes(items: Iterable[Item], detail: Detail) -> Iterator[int]:
    """The bytes that each item adds to those before it."""
    headings = set()
    for item in items:
        heading = 0 if _heading(item) in headings else _HEADING_BYTES
        headings.add(_heading(item))
        yield heading + _TAG_BYTES + len(item.show(detail).encode())


def _size(items: Iterable[Item], detail: Detail) -> int:
    return sum(_sizes(items, detail))


def _as_many_as_fit(items: Sequence[Item], detail: Detail, room: int) -> list[Item]:
    for count, size in enumerate(_sizes(items, detail)):
        room -= size
        if room < 0:
            return list(items[:count])
    return list(items)


def _split(items: list[Item], detail: Detail, room: int) -> list[list[Item]]:
    parts = []
    while items:
        parts.append(_as_many_as_fit(items, detail, room) or items[:1])
        items = items[len(parts[-1]) :]
    return parts


def _dossier(background: _Background, items: Sequence[Item], detail: Detail) -> Dossier:
    counts: Counter[str] = Counter()
    entries = []
    sections: dict[str, list[str]] = {kind: [] for kind in _LETTERS}
    heading = None
    for item in (*background.instructions, *items):
        counts[item.kind] += 1
        tag, first = f"{_LETTERS[item.kind]}{counts[item.kind]}", item.occurrences[0]
        entries.append(Entry(tag, item.kind, item.key, item.occurrences))
        if item.kind == "prompt" and _heading(item) != heading:
            sections[item.kind].append(f"## {day(first.at)}")
        elif item.kind == "instruction" and _heading(item) != heading:
            sections[item.kind].append(f"## {fenced('', first.file, 60, head=0)}")
        heading = _heading(item)
        sections[item.kind].append(f"[{tag}] {item.show(detail)}")
    titled = {
        "Instruction files": sections["instruction"],
        "Known lessons": [_known_line(lesson) for lesson in background.known],
        "The owner's messages, oldest first, with a heading for each session": sections["prompt"],
        "Failed and refused calls, the most widespread first": sections["failure"],
    }
    body = "\n\n".join(
        [
            background.prompt.strip(),
            *(f"# {title}\n" + "\n".join(lines) for title, lines in titled.items() if lines),
            *background.notes,
        ]
    )
    name = "D-" + digest(f"{background.project}\n{body}{[entry.key for entry in entries]}")[:6]
    text = (
        f"{TITLE} {name}, of the project «{flat(background.project)}»\n\n{body}\n\n"
        f'# End of the history\nAnswer as asked at the top, with the JSON alone and "{name}" as its "dossier".\n'
    )
    agents = frozenset(one.agent for item in items for one in item.occurrences)
    return Dossier(
        name, background.project, text, tuple(entries), agents, tuple(one.id for one in background.known)
    )
