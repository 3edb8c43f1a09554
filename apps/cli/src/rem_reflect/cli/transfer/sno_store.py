"""Importing the store of Sno's rem-reflect. Its files are only read, without running git or taking its lock."""

import os
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from rem_reflect import exchange
from rem_reflect.exchange import Item, Record
from rem_reflect.host import files, skills
from rem_reflect.proposals import SkillDetail, detail_of, with_detail
from rem_reflect.store import notes

from ..refusal import Refused
from ..skills import redacted_text, skill_files
from .record_types import Import, take
from .sno_folder import LOGINS, imported_key, is_sno_store, may_read

_FOLDERS = ("wiki", "ledger", "raw", "staging")


def read(folder: Path) -> exchange.Original:
    if not is_sno_store(folder):
        raise Refused(
            f"{folder} holds no store of Sno's rem-reflect. "
            "Give its folder, or a file that `rem-reflect export` wrote."
        )
    paths = {path.relative_to(folder).as_posix() for path in _files(folder)}

    def lines(path: str) -> Iterator[bytes]:
        if path in paths:
            with open(folder / path, "rb") as file:
                yield from file

    return exchange.read_original(paths, lines)


def move_in(job: Import, folder: Path, original: exchange.Original) -> None:
    """Saves what `read` found. The caller holds a transaction."""
    context, report = job.context, job.report
    installed = {skill.path: skill for skill in skills.installed([context.home], ())}
    records = [_with_installed_skill(record, installed) for record in original.reading.records]
    take(replace(job, ours_stand=True), replace(original.reading, records=records))
    if not notes.get(context.db, imported_key(folder)):
        notes.put(context.db, imported_key(folder), context.day)
        if original.user_id:
            notes.put(context.db, notes.SNO_USER_ID, original.user_id)
    if original.queued:
        report.notices.append(
            f"Requests that were queued for Sno are left alone, unsent: {', '.join(original.queued)}."
        )
    # A name in our settings also covers subfolders and overrides the git remote, so the owner adds them.
    known = context.settings.projects
    report.project_names = {
        place: name for place, name in original.project_names.items() if place not in known
    }


def _files(folder: Path) -> Iterator[Path]:
    yield from filter(may_read, (folder / "config.json", folder / "identity.json"))
    for top in _FOLDERS:
        if LOGINS in Path(os.path.realpath(folder / top)).parts:
            continue
        for parent, below, names in os.walk(folder / top):
            below[:] = [name for name in below if name != LOGINS]
            yield from filter(may_read, (Path(parent, name) for name in names))


def _with_installed_skill(record: Record, installed: dict[str, skills.Skill]) -> Record:
    """The record, with a skill edit pointed at the skill that is installed here.

    It keeps the digest that Sno's rem-reflect took, so accepting is refused if the skill has changed since.
    """
    if not isinstance(record, Item):
        return record
    detail = detail_of(record.proposal, SkillDetail)
    if not detail.staged or "\0" in detail.staged.path:
        return record
    if not (skill := installed.get(os.path.realpath(detail.staged.path))):
        return record
    content = skill_files.content(Path(skill.path)) or b""
    text = redacted_text.redacted(content) if files.digest(content) == detail.staged.sha256 else ""
    detail = replace(detail, skill=skill.name, staged=replace(detail.staged, path=skill.path, redacted=text))
    return replace(record, proposal=with_detail(record.proposal, detail))
