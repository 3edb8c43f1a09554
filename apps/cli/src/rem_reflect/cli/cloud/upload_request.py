"""Everything in a request besides the sessions' own text."""

import os
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any
from uuid import uuid4

import msgspec
from msgspec import Struct

from rem_reflect import sno
from rem_reflect.host import agents, files, folders, skills
from rem_reflect.projects import is_excluded
from rem_reflect.proposals import IN_FORCE, Proposal
from rem_reflect.redaction import redact, redact_json
from rem_reflect.store import notes, queue, uploads

from ..context import Context
from ..receipts.observer import skill_of

ACKNOWLEDGED = "sno history acknowledged"
_SKILL_OWNERS = ("claude-code", "codex", "hermes", "openclaw")
_SKILL_BYTES = 500_000
_BEFORE_ADOPTION = 14 * 86_400
_STATUSES = {"accepted": "accepted", "review": "under_review", "rejected": "rejected"}


class _Identity(Struct, frozen=True):
    """The file also holds a machine secret, which is never decoded."""

    user_cuid: str | None = None
    user_account_id: str | None = None


def user_id(context: Context, *, save: bool) -> str:
    found = (_identity(path).user_cuid for path in (_identity_path(), context.store / "identity.json"))
    if known := next(filter(None, found), None) or notes.get(context.db, notes.SNO_USER_ID):
        return known
    made = str(uuid4())
    if save:
        notes.put(context.db, notes.SNO_USER_ID, made)
    return made


def has_account() -> bool:
    return bool(_identity(_identity_path()).user_account_id)


def catalogue(context: Context) -> list[sno.CatalogueEntry]:
    entries = []
    for path in dict.fromkeys(_skill_files(context)):
        try:
            places = (str(path.parent), str(path.resolve().parent))
            excluded = any(is_excluded(place, None, context.settings.exclude) for place in places)
            if excluded or not path.is_file() or path.stat().st_size > _SKILL_BYTES:
                continue
            text = redact(sno.sendable(files.decoded(path.read_bytes())))
        except (OSError, RuntimeError):
            continue
        entries.append(
            sno.catalogue_entry(str(path), path.parent.name, text, sealed=skills.is_sealed(*places))
        )
    return entries


def assemble(
    context: Context,
    run_id: str,
    traces: Sequence[tuple[str, sno.Trace]],
    entries: list[sno.CatalogueEntry],
    floor: float,
) -> sno.Request:
    db = context.db
    hidden = {*context.settings.exclude, *uploads.excluded_projects(db)}
    tainted = uploads.citing_skipped_sessions(db)
    known = [p for p in queue.everything(db) if p.project not in hidden and p.id not in tainted]
    lessons = {each.id for each in known if each.kind == "lesson"}
    reads, shown = [], []
    for agent, name in dict.fromkeys((agent, trace.session_id) for agent, trace in traces):
        got = [(key, read) for key, read in uploads.usage(db, agent, name, floor) if key in lessons]
        reads += [{"session_id": name, "lesson_id": key} for key, read in got if read]
        if keys := [key for key, read in got if not read]:
            shown.append({"session_id": name, "lesson_ids": keys})
    units = [_unit(context, each) for each in known if skill_of(each) and each.status in IN_FORCE]
    return sno.Request(
        run_id=run_id,
        halves=sno.halves(traces),
        catalogue=entries,
        usage_reads=reads,
        usage_shown=shown,
        outcome_summary={"adopted_units": units},
        history=msgspec.UNSET if notes.get(db, ACKNOWLEDGED) else _history(context, known, hidden, floor),
    )


def _identity_path() -> Path:
    return Path(os.environ.get("SNO_IDENTITY_PATH") or Path(folders.sno_profile(), "identity.json"))


def _identity(path: Path) -> _Identity:
    try:
        return msgspec.json.decode(path.read_bytes(), type=_Identity)
    except (OSError, ValueError, RecursionError):
        return _Identity()


def _skill_files(context: Context) -> Iterator[Path]:
    for agent in _SKILL_OWNERS:
        for home in context.homes:
            try:
                roots = list(agents.of(agent).skill_roots(home))
            except OSError:
                continue
            for root in roots:
                yield from sorted(path for path in root.glob("*/SKILL.md") if path.parent.name[0] != ".")


def _unit(context: Context, edit: Proposal) -> dict[str, object]:
    skill, at = skill_of(edit), edit.decided_at or edit.created_at
    return {
        "unit": skill,
        "id": edit.id,
        "loaded_before": uploads.loaded(context.db, skill, at - _BEFORE_ADOPTION, at),
        "loaded_after": uploads.loaded(context.db, skill, at, context.now),
    }


def _history(context: Context, known: Sequence[Proposal], hidden: set[str], floor: float) -> dict[str, Any]:
    """No quotes go with lessons. A draft can repeat its session's words, so it goes only if they could."""
    db = context.db
    told = [
        each
        for each in known
        if each.status in IN_FORCE
        or (
            each.status != "superseded"
            and each.created_at >= floor
            and all(e.agent in sno.HARNESSES and e.at > floor for e in queue.evidence(db, each.id))
        )
    ]
    edits = {each.id: each for each in told if each.kind == "skill-edit"}
    history: dict[str, Any] = {
        "pages": [
            page
            for agent, page in uploads.pages(db, floor)
            if agent in sno.HARNESSES and page.get("project_id") not in hidden
        ],
        "lessons": [_lesson(each) for each in told if each.kind == "lesson"],
        "proposals": [
            _row("proposal", each, each.created_at) | {"summary": each.advice} for each in edits.values()
        ],
        "skill_impact_rows": [
            _row("verdict", edits[each.proposal], each.at) | {"verdict": each.verdict}
            for each in queue.decisions(db)
            if each.proposal in edits
        ],
    }
    return {name: redact_json(rows) for name, rows in history.items()}


def _lesson(lesson: Proposal) -> dict[str, object]:
    return {
        "lesson_id": lesson.id,
        "status": _STATUSES.get(lesson.status, "candidate"),
        "applies_to": "general" if lesson.scope == "all" else f"project:{lesson.project}",
        "project_id": lesson.project,
        "situation": {"task_type": lesson.source, "trigger": lesson.trigger, "tools": []},
        "advice": lesson.advice,
        "count": lesson.sessions,
        "evidence": [],
    }


def _row(kind: str, edit: Proposal, at: float) -> dict[str, object]:
    when = f"{datetime.fromtimestamp(at, UTC):%Y-%m-%dT%H:%M:%SZ}"
    return {"type": kind, "proposal_id": edit.id, "target": skill_of(edit), "at": when}
