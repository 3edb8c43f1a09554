"""Keeping Sno's pages, with the quotes that checked."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from rem_reflect import quotes, sno
from rem_reflect.lessons import Evidence
from rem_reflect.store import history, judgments, pages, queue
from rem_reflect.store.database import Database, transaction

from ..context import Context
from ..refusal import Refused


def keep(context: Context, page: sno.CloudPage) -> str | None:
    """A page that we have may be revised on the strength of its earlier quotes."""
    db = context.db
    with transaction(db):
        stored = judgments.page(db, page.id) or judgments.StoredPage({}, None)
        if page.judgment_id <= str(stored.fields.get("judgment_id") or ""):
            return None
        judgments.add_quotes(db, page.id, as_said(db, page.quotes))
        if not (cited := judgments.quotes(db, page.id)):
            raise Refused("none of its quotes is in what was sent")
        first, sessions = cited[0][1], sorted({each.session for _, each in cited})
        earlier = {name: stored.fields.get(name, []) for name in ("citations", "evidence")}
        counted = {"count": len(sessions), "task_ids": sessions, "project_id": project_of(cited)}
        fields = earlier | page.fields | counted | {"agent_id": first.agent}
        pages.save(db, fields, first.session, stored.lesson, context.now)
        if page.superseded and not stored.fields.get("superseded"):
            return _review_lessons(db, page.id, stored.lesson)
    return None


def project_of(cited: Sequence[tuple[str, Evidence]]) -> str:
    """The project of most of the sessions."""
    sessions = dict.fromkeys((project, each.agent, each.session) for project, each in cited)
    return Counter(project for project, _, _ in sessions).most_common(1)[0][0]


def as_said(db: Database, checked: sno.Quotes) -> list[tuple[str, Evidence]]:
    r"""Each quote with its project. Only the session can tell a line break from the `\n` of `C:\new`."""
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
    accepted = (each for each in queue.having(db, ["accepted"]) if each.kind == "lesson")
    doubted = [each for each in accepted if each.id == lesson_id or each.detail.get("page") == page_id]
    for lesson in doubted:
        queue.save(db, replace(lesson, status="review", note="Sno has withdrawn the finding behind it."))
    names = ", ".join(each.id for each in doubted)
    return f"Back in the queue, because Sno has withdrawn the finding behind it: {names}." if names else None
