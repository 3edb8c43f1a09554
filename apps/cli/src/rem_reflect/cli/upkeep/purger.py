"""Erasing data for good: its rows, their bytes in the database file, and any file of ours with a copy."""

import shutil
from collections.abc import Iterable
from pathlib import Path

from msgspec import Struct

from rem_reflect import reminders
from rem_reflect.host import hook_log, session_log
from rem_reflect.host.check_state import CheckState
from rem_reflect.host.files import write_atomically
from rem_reflect.proposals import IN_FORCE, Proposal, has_changed_a_file
from rem_reflect.store import backups, deletion, memories, notes, queue
from rem_reflect.store.database import transaction
from rem_reflect.store.deletion import Choice, Going

from .. import rule_places
from ..context import Context
from ..history.deliveries import import_deliveries
from ..verdicts import intents
from . import backup_schedule


class Purged(Struct, frozen=True):
    sessions: int
    proposals: int
    memories: int
    slots: int
    accepted: list[str]
    """The proposals among them that were in force."""
    in_your_files: list[str]
    """Those of them that were written outside the store, where they stay."""


def preview(context: Context, choice: Choice) -> Purged:
    with transaction(context.db), deletion.choosing(context.db, choice) as going:
        return _summary(context, going)[0]


def purge(context: Context, choice: Choice) -> Purged:
    """Erases what `choice` names and returns the counts. The caller holds the run lock.

    If it fails part way, calling it again finishes the job.
    """
    db, store = context.db, context.store
    import_deliveries(context)
    with backup_schedule.lock(store):
        with transaction(db, durable=True), deletion.choosing(db, choice) as going:
            intents.settle(context, db)
            purged, proposals = _summary(context, going)
            # Before the commit, since afterwards nothing says which files they were.
            _purge_files(context, choice, going, proposals)
            deletion.remove(db, choice, going)
            notes.put(db, backups.PURGING, "yes")
        backups.save_decisions(db, context.backups / backups.DECISIONS)
    deletion.scrub(db)
    backup_schedule.weekly(context)
    return purged


def reports(store: Path) -> list[Path]:
    return sorted((store / "reports").glob("*"))


def delete(paths: Iterable[Path]) -> None:
    for path in paths:
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)


def _summary(context: Context, going: Going) -> tuple[Purged, list[Proposal]]:
    proposals = [each for each in queue.everything(context.db) if each.id in going.ids]
    entries = sum(each.id in going.ids for each in memories.reaching(context.db, None))
    in_force = [each for each in proposals if each.status in IN_FORCE]
    purged = Purged(
        sessions=len(going.sessions),
        proposals=len(proposals),
        memories=entries,
        slots=len(going.slots),
        accepted=[each.id for each in in_force],
        in_your_files=[each.id for each in in_force if has_changed_a_file(each)],
    )
    return purged, proposals


def _purge_files(context: Context, choice: Choice, going: Going, proposals: list[Proposal]) -> None:
    store, folder = context.store, context.backups
    delete([*reports(store), *store.glob("sends/*"), store / hook_log.FILE_NAME])
    for _, agent, name in going.sessions:
        delete([Path(session_log.path_of(str(store), agent, name))])
        delete(map(Path, CheckState(str(store), agent, name).paths))
        delete(path for path in (store / agent).glob("*.json") if path.stem == name)
    words = [each.advice for each in proposals if each.decided_at]

    def holds_purged_text(text: str) -> bool:
        return choice.holds(text) or any(each in text for each in words)

    intents.purge(context, holds_purged_text, set(going.ids))
    delete(
        [*folder.glob("damaged-*"), *folder.glob("*.draft*"), *folder.glob("tmp*"), folder / backups.WHOLE]
    )
    others = [path for path in (*folder.rglob("*"), *store.glob("deliveries/*")) if path.is_file()]
    delete(
        p
        for p in others
        if p.name != backups.DECISIONS and holds_purged_text(p.read_bytes().decode(errors="replace"))
    )
    if (rules := rule_places.learned_rules(context)).is_file():
        content = rules.read_bytes()
        for line in filter(holds_purged_text, reminders.lines_in(content)):
            content = reminders.without_line(content, line)
        write_atomically(rules, content)
