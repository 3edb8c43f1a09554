"""Finds the lessons that fit a prompt, on this machine."""

from itertools import islice

from rem_reflect import recall
from rem_reflect.store import recall_queries
from rem_reflect.store.bare_sqlite import Connection

_MAX_CANDIDATES = 20


def lessons_for_prompt(
    db: Connection, project: str, session: str, prompt: str, known: set[str]
) -> list[recall.Lesson]:
    """The few lessons that fit the prompt, best first, other than those with the ids `known`."""
    if not (wanted := recall.prompt_terms(prompt)):
        return []
    found = recall_queries.lessons_matching(db, project, recall.any_of(wanted))
    candidates = islice((lesson for lesson in found if lesson.id not in known), _MAX_CANDIDATES)
    if not (offered := recall.offered(candidates, session)):
        return []
    frequent, phrases = recall_queries.owner_words(db, [lesson.id for lesson in offered])
    return recall.fitting(offered, wanted, frequent, phrases)
