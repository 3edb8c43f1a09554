"""Reading the parts of a request other than its sessions: the user's id, the skills and the history."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any
from uuid import uuid4

import msgspec
from msgspec import Struct

from rem_reflect import consent, sno
from rem_reflect.host import agents, files, folders, skills
from rem_reflect.projects import is_excluded
from rem_reflect.proposals import IN_FORCE, Proposal
from rem_reflect.receipts import edited_skill
from rem_reflect.redaction import redact
from rem_reflect.store import notes, queue, uploads

from ..context import Context

ACKNOWLEDGED = "sno history acknowledged"
_AGENTS_WITH_SKILLS = ("claude-code", "codex", "hermes", "openclaw")
_MAX_SKILL_BYTES = 500_000
_BEFORE_ADOPTION = 14 * 86_400


class _Identity(Struct, frozen=True):
    """The file also holds a machine secret, which is never decoded."""

    user_cuid: str | None = None
    user_account_id: str | None = None


def user_id(context: Context, *, save: bool) -> str:
    """Sno's id for the owner, or else one of our own. A new one is stored only with `save`."""
    for path in (_identity_path(), context.store / "identity.json"):
        if known := _identity(path).user_cuid:
            return known
    if known := notes.get(context.db, notes.SNO_USER_ID):
        return known
    made = str(uuid4())
    if save:
        notes.put(context.db, notes.SNO_USER_ID, made)
    return made


def has_account() -> bool:
    return bool(_identity(_identity_path()).user_account_id)


def catalogue(context: Context) -> list[sno.CatalogueEntry]:
    """The installed skills, redacted. Those that are excluded, too large or unreadable are left out."""
    entries = []
    for path in dict.fromkeys(_skill_files(context)):
        try:
            places = (str(path.parent), str(path.resolve().parent))
            excluded = any(is_excluded(place, None, context.settings.exclude) for place in places)
            if excluded or not path.is_file() or path.stat().st_size > _MAX_SKILL_BYTES:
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
    """The whole request. It has nothing from excluded projects, and no session text from before `floor`."""
    db = context.db
    hidden = {*context.settings.exclude, *uploads.excluded_projects(db)}
    citing_skipped = uploads.citing_skipped_sessions(db)
    known = [p for p in queue.everything(db) if p.project not in hidden and p.id not in citing_skipped]
    lessons = {each.id for each in known if each.kind == "lesson"}
    sessions = dict.fromkeys((agent, trace.session_id) for agent, trace in traces)
    reads, shown = sno.usage_rows(
        (session, [(key, read) for key, read in uploads.usage(db, agent, session, floor) if key in lessons])
        for agent, session in sessions
    )
    units = [_adopted_edit(context, each) for each in known if edited_skill(each) and each.status in IN_FORCE]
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
    for agent in _AGENTS_WITH_SKILLS:
        for home in context.homes:
            try:
                roots = list(agents.of(agent).skill_roots(home))
            except OSError:
                continue
            for root in roots:
                yield from sorted(Path(folder, "SKILL.md") for folder in skills.skill_folders([root]))


def _adopted_edit(context: Context, edit: Proposal) -> dict[str, object]:
    """How often an edited skill was loaded before and after the edit was accepted."""
    skill, at = edited_skill(edit), edit.decided_at or edit.created_at
    return {
        "unit": skill,
        "id": edit.id,
        "loaded_before": uploads.loaded(context.db, skill, at - _BEFORE_ADOPTION, at),
        "loaded_after": uploads.loaded(context.db, skill, at, context.now),
    }


def _history(context: Context, known: Sequence[Proposal], hidden: set[str], floor: float) -> dict[str, Any]:
    """The lessons, skill edits, verdicts and pages that Sno is told once."""
    db = context.db
    allowed = [each for each in known if _may_upload(context, each, floor)]
    pages = [
        page
        for agent, page in uploads.pages(db, floor)
        if agent in sno.HARNESSES and page.get("project_id") not in hidden
    ]
    return sno.history_rows(allowed, queue.decisions(db), pages)


def _may_upload(context: Context, proposal: Proposal, floor: float) -> bool:
    if proposal.status in IN_FORCE:
        return True
    if proposal.status == "superseded":
        return False
    quotes = [(each.agent, each.at) for each in queue.evidence(context.db, proposal.id)]
    return consent.may_upload_draft(proposal.created_at, quotes, floor=floor, agents=sno.HARNESSES)
