"""What a session has been told, what it is told next, and what a trial keeps from it."""

from collections.abc import Callable, Collection, Iterable, Sequence

from ._agents import FORGETFUL
from ._blocks import Size, reminder
from ._model import Block, Delivery, Lesson, Memory, Request
from ._sections import Section, remembered, within

MAX_MEMORIES_PER_SESSION = 50
_MIN_PROMPT_BYTES = 12
_UUID_LENGTH = 36

Reply = tuple[str, dict[str, tuple[str, ...]]]
"""The text for the agent, and the ids to add to the session's log under each moment."""
Search = Callable[[set[str]], tuple[Sequence[Lesson], Sequence[Memory]]]
"""Given the ids that the session already has, finds the lessons and memories for its prompt."""


def is_withheld(lesson_id: str, session: str) -> bool:
    """Whether a trial keeps this lesson from this session.

    It is true for half of all sessions, the same in every hook of a session, and independent between lessons.
    """
    from hashlib import sha256

    return sha256(f"{lesson_id} {session}".encode(errors="replace")).digest()[0] % 2 == 1


def offered(lessons: Iterable[Lesson], session: str) -> list[Lesson]:
    """The lessons that no trial keeps from this session."""
    return [lesson for lesson in lessons if not (lesson.trial and is_withheld(lesson.id, session))]


def has_opened(log: Iterable[Delivery]) -> bool:
    """Whether the session has been given its opening block."""
    return any(delivery.moment == "session-start" for delivery in log)


def shown(log: Sequence[Delivery]) -> set[str]:
    """The ids of the lessons, memories and slots that the session has been given."""
    return {each for delivery in log if delivery.moment != "withheld" for each in delivery.ids}


def reply_at_start(opening: Block, source: str, log: Sequence[Delivery]) -> Reply:
    """The opening block, or nothing if a resumed session already has all of it.

    A compacted session has lost what it was told, so it gets the block again.
    """
    if source == "resume" and opening.ids and shown(log).issuperset(opening.ids):
        return "", {}
    return opening.text, {"session-start": opening.ids}


def needs_opening(agent: str, request: Request, log: Sequence[Delivery]) -> bool:
    """Whether the answer to this prompt must include the opening block."""
    return agent in FORGETFUL or (request.may_open and not has_opened(log))


def wants_memories(prompt: str, known: Iterable[str]) -> bool:
    """Whether to search memories for this prompt, in a session that already has the ids `known`."""
    at_limit = sum(map(_is_memory_id, known)) >= MAX_MEMORIES_PER_SESSION
    return len(prompt.strip().encode(errors="replace")) >= _MIN_PROMPT_BYTES and not at_limit


def reply_to_prompt(
    log: Sequence[Delivery],
    make_opening: Section | None,
    search: Search,
    budget: int,
    size: Size = len,
    pins: Collection[str] = (),
) -> Reply:
    """The opening block, if one is needed, and then the lessons and memories that match the prompt.

    Beside an opening block, the matches get up to a third of the budget, and the block shrinks to make
    room: what matches this prompt is worth more than the end of the block's list. It is not worth a lesson
    in `pins`.
    """
    opening = make_opening(budget) if make_opening else Block()
    earlier = shown(log)
    found, memories = search(earlier.union(opening.ids))
    share = budget // 3 if opening.text else budget

    def matches_among(ids: set[str]) -> Block:
        lessons = [each for each in found if each.id in ids]
        facts = [each for each in memories if each.id in ids]
        return within(
            share,
            size,
            pinned=lambda room: Block(),
            lessons=lambda room: reminder(lessons, "request", room, size),
            memories=lambda room: remembered(facts, room, size),
        )

    found_ids = {each.id for each in found} | {each.id for each in memories}
    matches = matches_among(found_ids.difference(opening.ids))
    if make_opening and matches.ids and opening.text:
        shorter = make_opening(budget - size(matches.text) - 1)
        if any(key in pins and key not in shorter.ids for key in opening.ids):
            matches = Block()
        else:
            opening = shorter
            # A smaller block drops a long line, and may then have room for a short one that matched.
            matches = matches_among(set(matches.ids).difference(opening.ids))
    to_log = {"prompt": matches.ids} if matches.ids else {}
    if make_opening:
        is_repeat = has_opened(log) and earlier.issuperset(opening.ids)
        if not is_repeat:
            to_log["session-start"] = opening.ids
    return "\n".join(block.text for block in (opening, matches) if block.text), to_log


def _is_memory_id(key: str) -> bool:
    """A memory's id is a UUID, which is longer than the id of any lesson or slot."""
    return len(key) == _UUID_LENGTH
