"""Searches a project's memories and accepted lessons."""

import sqlite3
from contextlib import suppress
from itertools import islice

from rem_reflect import memory, recall
from rem_reflect.memory import Entry
from rem_reflect.store import memories, notes, queue, recall_queries

from .. import caller, terminal
from ..context import Context
from ..refusal import Refused
from ..verdicts.proposal_text import lead

_MOST_TERMS, _MOST_LESSONS = 320, 64
_EXTRA_NAMED = "semantic extra named"


def search(context: Context, query: str, project: str, most: int) -> list[Entry]:
    db, terms = context.db, recall.search_terms(query, is_query=True)[:_MOST_TERMS]
    found = memories.matching(db, project, terms) if terms else []
    lessons = (
        islice(recall_queries.lessons_matching(db, project, recall.any_of(terms)), _MOST_LESSONS)
        if terms
        else ()
    )
    found += [lesson_entry(context, each.id) for each in recall.offered(lessons, caller.session())]
    entries = {each.id: each for each in found}
    terms_of = {
        key: recall.terms_as_asked(memories.searched(each), set(terms)) for key, each in entries.items()
    }
    scores = memory.keyword_scores(terms_of, *memories.term_counts(db, terms))
    if context.settings.memory.semantic:
        everything = {each.id: each for each in _everything(context, project)}
        if cosines := _cosines(context, query, everything):
            entries, scores = entries | everything, memory.fused(scores, cosines)
    return memory.best(entries, scores, most)


def name_the_extra_once(context: Context, project: str) -> None:
    """Says that search by meaning exists, the first time that words miss where there was something to find."""
    if context.settings.memory.semantic or notes.get(context.db, _EXTRA_NAMED):
        return
    if not _everything(context, project):
        return
    terminal.warn(
        "This search was by words. To search by meaning too, install `rem-reflect[semantic]` "
        "and run `rem-reflect config memory.semantic on`."
    )
    with suppress(sqlite3.OperationalError):  # An agent's sandbox may let it read the store but not write.
        notes.put(context.db, _EXTRA_NAMED, "yes")


def lesson_entry(context: Context, lesson_id: str) -> Entry:
    """An accepted lesson in the form of a memory, so that one search ranks both."""
    lesson = queue.get(context.db, lesson_id)
    text, at = lead(lesson) + lesson.advice, lesson.created_at
    return Entry(
        id=lesson.id,
        fact=lesson.id,
        project=lesson.project,
        scope=lesson.scope,
        text=text,
        said_at=at,
        author="lesson",
    )


def _everything(context: Context, project: str) -> list[Entry]:
    lessons = recall.offered(recall_queries.lessons(context.db, project), caller.session())
    admitted = [each for each in memories.reaching(context.db, project) if each.standing == "admitted"]
    return admitted + [lesson_entry(context, each.id) for each in lessons]


def _cosines(context: Context, query: str, entries: dict[str, Entry]) -> dict[str, float]:
    from .embeddings import cosines

    try:
        found = (
            cosines(context, query, [memories.searched(each) for each in entries.values()]) if entries else []
        )
    except Refused as refusal:
        terminal.warn(f"Ranked by words alone. {refusal}")
        return {}
    return dict(zip(entries, found, strict=True))
