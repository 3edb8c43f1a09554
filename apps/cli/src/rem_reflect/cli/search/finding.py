"""The search itself, for every front end."""

import shlex

from msgspec import Struct

from rem_reflect.agents import AGENTS
from rem_reflect.recall.history_search import Query, mending
from rem_reflect.store import search_queries
from rem_reflect.store.database import Database
from rem_reflect.store.search_queries import Filters, Place, Row

from ..context import Context
from .freshness import updated_indexes

_CANDIDATES = 50
_LEAST_SHARE = 0.5


class Fix(Struct, frozen=True):
    tool: str
    text: str
    line: int
    edited: list[str]
    """The files that were edited between the error and this call."""
    commands: list[str]
    """The commands that ran well between them, apart from those that only look."""


class Hit(Struct, frozen=True):
    agent: str
    session: str
    project: str | None
    file: str
    line: int
    kind: str
    text: str
    at: float | None
    match: str
    """`phrase`, `all-words` or `some-words`."""
    prompt: str | None
    """What the owner had last asked."""
    reply: str | None
    """The agent's closing words in that turn."""
    call: str | None
    """What gave the error."""
    outcome: str | None
    fix: Fix | None
    resume: str | None


def search(context: Context, text: str, filters: Filters, limit: int) -> list[Hit]:
    """The best hits for any text. The caller decides which project may be read."""
    query = Query(text)
    if not query.phrase:
        return []
    db, indexes = context.db, updated_indexes(context, filters.project)
    most = max(limit, _CANDIDATES)

    def matching(terms: str, phrase: str | None) -> set[Row]:
        found = (search_queries.with_terms(db, index, terms, phrase, filters, most) for index in indexes)
        return {row for rows in found for row in rows}

    def rank(row: Row) -> tuple[object, ...]:
        return query.closeness(row.text), row.at or 0, row.line, row.id, row.kind

    if query.needs_scan:
        rows = set(search_queries.with_text(db, query.phrase, filters, most))
    else:
        rows = matching(query.all_words, query.phrase)
    if rows or query.needs_scan:
        best = sorted(rows, key=rank, reverse=True)[:limit]
        return [_hit(db, row, "phrase" if query.is_in(row.text) else "all-words") for row in best]
    shares = {row: query.share_in(row.text) for row in matching(query.any_word, None)}
    near = [row for row, share in shares.items() if share > _LEAST_SHARE]
    near.sort(key=lambda row: (shares[row], rank(row)), reverse=True)
    return [_hit(db, row, "some-words") for row in near[:limit]]


def _hit(db: Database, row: Row, match: str) -> Hit:
    place = search_queries.place_of(db, row)
    call = outcome = fix = None
    if row.kind in ("command", "error") and (calls := search_queries.calls_from(db, row)):
        first, *later = calls
        outcome = first.outcome
        if row.kind == "error":
            call = first.target if first.kind == "shell" else f"{first.tool} {first.target}".strip()
        if outcome == "failed" and (mended := mending(first, later)):
            worked, steps = mended
            edited = list(dict.fromkeys(step.target for step in steps if step.kind == "edit"))
            commands = [step.target for step in steps if step.kind == "shell"]
            fix = Fix(worked.tool, worked.target, worked.line, edited, commands)
    return Hit(
        agent=place.agent,
        session=place.session,
        project=place.project,
        file=place.file,
        line=row.line,
        kind=row.kind,
        text=row.text,
        at=row.at,
        match=match,
        prompt=None if row.kind == "prompt" else search_queries.prompt_before(db, row),
        reply=None if row.kind == "reply" else search_queries.reply_after(db, row),
        call=call,
        outcome=outcome,
        fix=fix,
        resume=_resume_command(place),
    )


def _resume_command(place: Place) -> str | None:
    """The shell command that continues the session, or a subagent's parent. None if the agent could not."""
    agent, session = AGENTS.get(place.agent), place.parent if place.subagent else place.session
    if not (agent and agent.resume and session and place.is_transcript) or place.is_gone:
        return None
    if session.startswith("-"):
        return None
    command = shlex.join([*agent.resume, session])
    return f"cd {shlex.quote(place.cwd)} && {command}" if place.cwd else command
