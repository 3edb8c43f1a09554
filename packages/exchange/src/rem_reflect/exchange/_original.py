"""Reading the store of Sno's rem-reflect, called the original here, into records."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

from msgspec import Struct

from . import _cleaning, _original_items
from ._jsonl import Reading
from ._original_files import Files, Row
from ._original_traces import Traces
from ._records import Link, OwedVerdict, Record, Shown

_Ledger = dict[str, list[Row]]


class Original(Struct, frozen=True):
    reading: Reading
    user_id: str
    project_names: dict[str, str]
    queued: list[str]
    """The runs whose request Sno never answered."""


def read_original(paths: Iterable[str], lines: Callable[[str], Iterable[bytes]]) -> Original:
    """The records in a store of Sno's rem-reflect.

    `paths` are relative to the store, with `/`. `lines` gives a file's lines, or none if it is absent.
    """
    files = Files(paths, lines)
    traces, ledger = Traces(files), _grouped_by(files.ledger("ledger/skill-impact.jsonl"), "type")
    folders = [path.rpartition("/")[0] for path in files.paths if path.endswith("/cloud-request.json")]
    answered = [folder for folder in folders if f"{folder}/cloud-response.json" in files.paths]
    made = [
        *_proposals_and_pages(files, traces, ledger),
        *(files.attempt(row.where, _link, row) for row in ledger["cloud-link"]),
        *(files.attempt(row.where, _owed, row) for row in _latest_by(ledger["cloud-verdict"], "judgment_id")),
        *_deliveries(files),
        *_asked(files, traces, answered),
    ]
    names = files.document("config.json").row("project_names")
    user_id = files.document("identity.json").text("user_cuid", "user_id")
    user_id = user_id and (files.attempt("identity.json", _cleaning.identifier, user_id) or "")
    return Original(
        Reading([record for record in made if record], files.skipped),
        user_id,
        {folder: names.text(folder) for folder in names.fields if names.text(folder)},
        [folder.removeprefix("staging/") for folder in folders if folder not in answered],
    )


def _proposals_and_pages(files: Files, traces: Traces, ledger: _Ledger) -> Iterator[Record | None]:
    paths = [path for path in files.paths if path.startswith("wiki/patterns/") and path.endswith(".md")]
    read = (files.attempt(path, _original_items.page_fields, files.text(path), path) for path in paths)
    pages = {row.text("page_id"): row for row in read if row}
    lessons = _latest_by(files.ledger("wiki/lessons.jsonl"), "lesson_id")
    edits = [row for row in _latest_by(ledger["proposal"], "proposal_id") if row.text("kind") != "no_action"]
    on_lessons, on_edits = (
        _grouped_by(ledger["lesson-verdict"], "lesson_id"),
        _grouped_by(ledger["verdict"], "proposal_id"),
    )
    for row in lessons:
        yield files.attempt(row.where, _original_items.lesson, row, on_lessons[row.text("lesson_id")], traces)
    for row in edits:
        verdicts = on_edits[row.text("proposal_id")]
        yield files.attempt(row.where, _original_items.skill_edit, row, verdicts, pages, files, traces)
    lesson_of = {row.text("page_id"): row.text("lesson_id") for row in lessons}
    for key, row in pages.items():
        if page := files.attempt(row.where, _original_items.page, row, lesson_of.get(key)):
            yield page
            yield from _original_items.page_quotes(row, traces)
    for kind, rows in (("lesson", lessons), ("proposal", edits), ("page", list(pages.values()))):
        for row in rows:
            if judgment := row.text("judgment_id"):
                yield files.attempt(row.where, _cleaning.link, Link(kind, row.text(f"{kind}_id"), judgment))


def _link(row: Row) -> Link:
    return _cleaning.link(Link(row.text("kind"), row.text("local_id"), row.text("judgment_id")))


def _owed(row: Row) -> OwedVerdict:
    if (verdict := row.text("verdict")) not in ("accept", "reject", "tbd"):
        raise ValueError("its verdict is not accept, reject or tbd")
    judgment, item = (_cleaning.identifier(row.text(name)) for name in ("judgment_id", "item_id"))
    return OwedVerdict(
        judgment, item, verdict, row.text("applies_to") == "general", row.text("status") == "acked"
    )


def _deliveries(files: Files) -> Iterator[Shown]:
    """Each delivery of a lesson. A `read` row that names no agent takes it from the session's earlier rows."""
    agents: dict[str, str] = {}
    for row in files.ledger("ledger/usage.jsonl"):
        moment = {"shown": "session-start", "read": "read"}.get(row.text("type"))
        if moment and (session := row.text("session_id")[:200]):
            agent = agents[session] = row.text("agent_id")[:200] or agents.get(session, "unknown")
            for lesson in row.texts("lesson_ids") or filter(None, [row.text("lesson_id")]):
                yield Shown(lesson, agent, session, moment, row.time("time"))


def _asked(files: Files, traces: Traces, answered: list[str]) -> Iterator[Record | None]:
    for row in files.ledger("ledger/local-writer.jsonl"):
        agent, _, trace = row.text("trace_key").partition("/")[2].partition("/")
        outcome = row.text("result") if row.text("result") in ("lesson", "refused") else "none"
        yield files.attempt(row.where, traces.asked, "lesson", agent, trace, outcome, row)
    for folder in answered:
        request = files.document(f"{folder}/cloud-request.json")
        for half in request.rows("halves"):
            for sent in half.rows("sessions"):
                trace = sent.text("trace_id") or f"{sent.text('session_id')}.v{sent.number('version') or 1}"
                agent = half.text("harness")
                outcome = sent.text("local_outcome")[:20] or traces.label(agent, trace)
                yield files.attempt(request.where, traces.asked, "upload", agent, trace, outcome, request)


def _grouped_by(rows: Iterable[Row], name: str) -> _Ledger:
    grouped = defaultdict(list)
    for row in rows:
        grouped[row.text(name)].append(row)
    return grouped


def _latest_by(rows: Iterable[Row], name: str) -> list[Row]:
    return [group[-1] for group in _grouped_by(rows, name).values()]
