"""Reads skill files, and writes a planned change: checks first, then backups, then every file or none."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

from msgspec import Struct
from msgspec.structs import replace

from rem_reflect.host import files, skills
from rem_reflect.host.files import Rewrite, digest
from rem_reflect.proposals import Proposal, SkillDetail, with_detail
from rem_reflect.store import history

from ..context import Context
from ..refusal import Refused
from ..verdicts import intents
from . import redacted_text


class SkillPlan(Struct, frozen=True):
    detail: SkillDetail
    """The proposal's detail once the plan is carried out."""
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
    return "".join(redacted_text.diff(each.before, each.after, each.path) for each in rewrites)


def what_was_done(rewrites: Iterable[Rewrite]) -> list[str]:
    return [f"{_verb(rewrite)} {rewrite.path}" for rewrite in rewrites]


def _verb(rewrite: Rewrite) -> str:
    if rewrite.after is None:
        return "Removed"
    return "Created" if rewrite.before is None else "Changed"


def installed(context: Context, project: str) -> list[skills.Skill]:
    """The skills that can be edited. Those in other people's homes are left out."""
    return skills.installed([context.home], history.folders(context.db, project))


def content(path: Path) -> bytes | None:
    """The file's bytes, or None if there is no such file. Refuses if it cannot be read."""
    try:
        return files.read_if_present(path)
    except OSError as error:
        raise Refused(f"{path} cannot be read ({error.strerror}). Nothing was changed.") from error


def backup_folder(context: Context, proposal: Proposal) -> Path:
    """The folder for this proposal's backups. The id is escaped, since it may hold a slash."""
    return context.backups / f"skill-{quote(proposal.id, safe='')}"


def backup_name(path: Path, content: bytes) -> str:
    return f"{backup_prefix(path)}{digest(content)[:12]}.md"


def backup_prefix(path: Path) -> str:
    """What the names of all backups of this file start with."""
    return f"{digest(bytes(path))[:12]}-"


def if_writable(context: Context, proposal: Proposal, plan: SkillPlan) -> SkillPlan:
    """The plan unchanged. Refuses if one of its files is sealed or read-only."""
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


def carry_out(context: Context, proposal: Proposal, plan: SkillPlan) -> Proposal:
    """Writes the backups and the files, and returns the proposal with a record of what was done."""
    folder = backup_folder(context, proposal)
    try:
        for name, original in plan.backups.items():
            folder.parent.mkdir(mode=0o700, exist_ok=True)
            files.write_atomically(folder / name, original)
        intents.rewrite(plan.rewrites)
    except OSError as error:
        raise Refused(f"The skill could not be written ({error}). Nothing was changed.") from error
    for path, _, after in plan.rewrites:
        if after is None:
            with suppress(OSError):
                path.parent.rmdir()
    return with_detail(proposal, replace(plan.detail, notes=(*what_was_done(plan.rewrites), *plan.notes)))
