"""Works out what the prompt hook needs from the history: frequent words, and each lesson's phrases."""

from rem_reflect import recall

from . import fingerprints, notes
from .database import Database, transaction
from .queries import beside

_SQL = beside(__file__)
_LATEST_PROMPTS = 1000
_LATEST_QUOTES = 40
_COUNTED = "words counted from"


def refresh(db: Database) -> None:
    """Replaces the frequent words, and the phrases of every lesson in force."""
    with transaction(db):
        _count_words(db)
        db.execute(_SQL["clear_phrases"])
        for (lesson_id,) in db.execute(_SQL["lessons_in_force"]).fetchall():
            save_phrases(db, lesson_id)


def save_phrases(db: Database, lesson_id: str) -> None:
    """Stores the phrases of a saved lesson, from what the owner said in its evidence."""
    (text,) = db.execute(_SQL["lesson_text"], (lesson_id,)).fetchone()
    if quotes := [quote for (quote,) in db.execute(_SQL["quotes"], (lesson_id, _LATEST_QUOTES))]:
        db.execute(_SQL["save_phrases"], (lesson_id, ",".join(recall.evidence_phrases(text, quotes))))


def _count_words(db: Database) -> None:
    """Replaces the frequent words, unless they and the prompts are as the last count left them."""
    prompts = [text for (text,) in db.execute(_SQL["latest_prompts"], (_LATEST_PROMPTS,))]

    def fingerprint() -> str:
        return fingerprints.of([*prompts, db.execute(_SQL["words"]).fetchall()])

    if notes.get(db, _COUNTED) != fingerprint():
        db.execute(_SQL["clear_words"])
        db.executemany(_SQL["save_word"], recall.frequent_words(prompts).items())
        notes.put(db, _COUNTED, fingerprint())
