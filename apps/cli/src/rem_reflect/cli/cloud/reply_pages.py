"""Storing Sno's pages, with those of their quotes that were found in what we sent."""

from msgspec.structs import replace

from rem_reflect import quotes, sno
from rem_reflect.proposals import LessonDetail, detail_of
from rem_reflect.store import history, judgments, pages, queue
from rem_reflect.store.database import Database, transaction

from ..context import Context
from ..refusal import granted


def keep(context: Context, page: sno.CloudPage) -> str | None:
    """Stores the page unless it is stale. Returns a notice if that sends lessons back to the queue.

    A page that we already have needs no new quote: its earlier ones count.
    """
    db = context.db
    with transaction(db):
        stored = judgments.page(db, page.id) or judgments.StoredPage({}, None)
        if sno.is_stale(page.judgment_id, str(stored.fields.get("judgment_id") or "")):
            return None
        judgments.add_quotes(db, page.id, original_quotes(db, page.quotes))
        cited = judgments.quotes(db, page.id)
        fields = granted(sno.page_fields(page, stored.fields, cited))
        _, first_quote = cited[0]
        pages.save(db, fields, first_quote.session, stored.lesson, context.now)
        if page.superseded and not stored.fields.get("superseded"):
            return _review_lessons(db, page.id, stored.lesson)
    return None


def original_quotes(db: Database, checked: sno.Quotes) -> list[sno.ProjectQuote]:
    r"""Each quote as the session has it, with its project.

    An upload writes a line break as `\n`. Only the stored session can tell that from the `\n` in `C:\new`.
    """
    cited = []
    for project, each in zip(checked.projects, checked.evidence, strict=True):
        sent, words = each.quote.replace("\r", "\\r").replace("\n", "\\n"), None
        if sent != each.quote:
            texts = history.texts(db, each.agent, each.session, each.file).get((each.speaker, each.line), [])
            lines = (quotes.Line(0, quotes.Record("prompt", each.line, None, text), "") for text in texts)
            words = next(filter(None, (quotes.find_quote(sent, line) for line in lines)), None)
        cited.append((project, replace(each, quote=words or each.quote)))
    return cited


def _review_lessons(db: Database, page_id: str, lesson_id: str | None) -> str | None:
    """Sends the accepted lessons of a withdrawn page back to the queue. Returns a notice, or None."""
    accepted = (each for each in queue.having(db, ["accepted"]) if each.kind == "lesson")
    doubted = [
        each for each in accepted if each.id == lesson_id or detail_of(each, LessonDetail).page == page_id
    ]
    for lesson in doubted:
        queue.save(db, replace(lesson, status="review", note="Sno has withdrawn the finding behind it."))
    names = ", ".join(each.id for each in doubted)
    return f"Back in the queue, because Sno has withdrawn the finding behind it: {names}." if names else None
