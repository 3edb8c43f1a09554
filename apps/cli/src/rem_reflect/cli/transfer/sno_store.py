"""Taking over the original program's store. Its files are only read: no git, no lock."""

import os
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from rem_reflect import exchange
from rem_reflect.exchange import Item, Record
from rem_reflect.host import skills
from rem_reflect.store import notes

from ..context import Context
from ..refusal import Refused
from ..skills import skill_files, skill_record
from .record_types import Arrival, take

_SIGNS = ("wiki/lessons.jsonl", "ledger/skill-impact.jsonl", "ledger/local-writer.jsonl", "state.json")
_FOLDERS = ("wiki", "ledger", "raw", "staging")
# The original keeps copies of the agents' logins there.
_LOGINS = ".loop-home"


def import_notice(context: Context) -> str | None:
    if _is_original(context.store) and not notes.get(context.db, _note(context.store)):
        return f"The original program left its store in {context.store}. To take it over: rem-reflect import"
    return None


def read(folder: Path) -> exchange.Original:
    if not _is_original(folder):
        raise Refused(
            f"{folder} holds no store of the original program. "
            "Give its folder, or a file that `rem-reflect export` wrote."
        )
    paths = {path.relative_to(folder).as_posix() for path in _files(folder)}

    def lines(path: str) -> Iterator[bytes]:
        if path in paths:
            with open(folder / path, "rb") as file:
                yield from file

    return exchange.read_original(paths, lines)


def move_in(arrival: Arrival, folder: Path, original: exchange.Original) -> None:
    """Inside the caller's transaction."""
    context, report = arrival.context, arrival.report
    installed = {skill.path: skill for skill in skills.installed([context.home], ())}
    records = [_set_against_its_skill(record, installed) for record in original.reading.records]
    take(replace(arrival, ours_stand=True), replace(original.reading, records=records))
    if not notes.get(context.db, _note(folder)):
        notes.put(context.db, _note(folder), context.day)
        if original.user_id:
            notes.put(context.db, notes.SNO_USER_ID, original.user_id)
    if original.queued:
        report.notices.append(
            f"Requests that were queued for Sno are left alone, unsent: {', '.join(original.queued)}."
        )
    # Our names also cover subfolders and outrank a remote, so the owner is the one to add them.
    known = context.settings.projects
    report.project_names = {
        place: name for place, name in original.project_names.items() if place not in known
    }


def _note(folder: Path) -> str:
    return f"imported {folder.resolve()}"


def _is_original(folder: Path) -> bool:
    return any(_may_read(folder / sign) for sign in _SIGNS)


def _may_read(path: Path) -> bool:
    return _LOGINS not in Path(os.path.realpath(path)).parts and path.is_file()


def _files(folder: Path) -> Iterator[Path]:
    yield from filter(_may_read, (folder / "config.json", folder / "identity.json"))
    for top in _FOLDERS:
        if _LOGINS in Path(os.path.realpath(folder / top)).parts:
            continue
        for parent, below, names in os.walk(folder / top):
            below[:] = [name for name in below if name != _LOGINS]
            yield from filter(_may_read, (Path(parent, name) for name in names))


def _set_against_its_skill(record: Record, installed: dict[str, skills.Skill]) -> Record:
    """The digest stays the original's, so an accept is refused if the skill has changed since."""
    if not isinstance(record, Item):
        return record
    about = skill_record.read(record.proposal)
    if not about.staged or "\0" in about.staged.path:
        return record
    if not (skill := installed.get(os.path.realpath(about.staged.path))):
        return record
    content = skill_files.content(Path(skill.path)) or b""
    text = skill_record.redacted(content) if skill_record.digest(content) == about.staged.sha256 else ""
    about = replace(about, skill=skill.name, staged=replace(about.staged, path=skill.path, redacted=text))
    return replace(record, proposal=skill_record.written(record.proposal, about))
