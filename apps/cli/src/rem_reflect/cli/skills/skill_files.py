"""A skill's files, and carrying out a plan for them: checks, then backups, then every write or none."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

from msgspec import Struct
from msgspec.structs import replace

from rem_reflect.host import files, skills
from rem_reflect.host.files import Rewrite
from rem_reflect.proposals import Proposal
from rem_reflect.store import history

from ..context import Context
from ..refusal import Refused
from . import skill_record
from .skill_record import Record


class Plan(Struct, frozen=True):
    record: Record
    """As it will be once the plan is carried out."""
    rewrites: list[Rewrite] = []
    backups: dict[str, bytes] = {}
    notes: list[str] = []

    @property
    def diff(self) -> str:
        return diff_of(self.rewrites)

    @property
    def preview(self) -> str:
        return self.diff + "".join(f"{note}\n" for note in self.notes if self.rewrites)


def diff_of(rewrites: Iterable[Rewrite]) -> str:
    return "".join(skill_record.diff(each.before, each.after, each.path) for each in rewrites)


def what_was_done(rewrites: Iterable[Rewrite]) -> list[str]:
    return [
        f"{'Removed' if after is None else 'Created' if before is None else 'Changed'} {path}"
        for path, before, after in rewrites
    ]


def installed(context: Context, project: str) -> list[skills.Skill]:
    """Other people's homes are only ever read."""
    return skills.installed([context.home], history.folders(context.db, project))


def content(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except FileNotFoundError:
        return None
    except OSError as error:
        raise Refused(f"{path} cannot be read ({error.strerror}). Nothing was changed.") from error


def backup_folder(context: Context, proposal: Proposal) -> Path:
    """An id may hold a slash."""
    return context.backups / f"skill-{quote(proposal.id, safe='')}"


def checked(context: Context, proposal: Proposal, plan: Plan) -> Plan:
    if not plan.rewrites:
        return plan
    links = {skill.path: skill.folder for skill in installed(context, proposal.project)}
    for path, _, _ in plan.rewrites:
        if skills.is_sealed(path.parent, links.get(str(path), path.parent)):
            obstacle = "is sealed by the SKILL.md.sha256 beside it"
        elif files.is_read_only(path):
            obstacle = "is read-only"
        else:
            continue
        raise Refused(f"{path} {obstacle}, so nothing was changed. To make the change yourself:\n{plan.diff}")
    return plan


def carry_out(context: Context, proposal: Proposal, plan: Plan) -> Proposal:
    folder = backup_folder(context, proposal)
    try:
        for name, original in plan.backups.items():
            folder.parent.mkdir(mode=0o700, exist_ok=True)
            files.write_atomically(folder / name, original)
        files.rewrite_together(plan.rewrites)
    except OSError as error:
        raise Refused(f"The skill could not be written ({error}). Nothing was changed.") from error
    for path, _, after in plan.rewrites:
        if after is None:
            with suppress(OSError):
                path.parent.rmdir()
    return skill_record.written(
        proposal, replace(plan.record, notes=(*what_was_done(plan.rewrites), *plan.notes))
    )
