"""What a session has been told, and what a trial keeps from it."""

from collections.abc import Iterable, Sequence

from ._model import Delivery, Lesson


def is_withheld(lesson_id: str, session: str) -> bool:
    """A trial's coin: fair, the same in every hook of a session, and independent between lessons."""
    from hashlib import sha256

    return sha256(f"{lesson_id} {session}".encode(errors="replace")).digest()[0] % 2 == 1


def offered(lessons: Iterable[Lesson], session: str) -> list[Lesson]:
    return [lesson for lesson in lessons if not (lesson.trial and is_withheld(lesson.id, session))]


def has_opened(log: Iterable[Delivery]) -> bool:
    return any(delivery.moment == "session-start" for delivery in log)


def shown(log: Sequence[Delivery]) -> set[str]:
    return {each for delivery in log if delivery.moment != "withheld" for each in delivery.ids}
