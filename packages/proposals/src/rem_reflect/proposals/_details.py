"""The shapes of `Proposal.detail`, one struct for each kind. The field names are the stored keys.

A proposal can be read as several of them: a lesson about a skill has a `LessonDetail` and a `SkillDetail`.
"""

from typing import ClassVar

from msgspec import Struct

from rem_reflect import reminders
from rem_reflect.memory import SlotEdit

from ._offers.offer import Offer


class Detail(Struct, frozen=True, kw_only=True):
    """What every kind has. A memory has nothing more."""

    LOCAL: ClassVar[tuple[str, ...]] = ("notes",)
    """The fields that describe this machine, and so are neither exported nor imported."""
    FILE_CHANGES: ClassVar[tuple[str, ...]] = ()
    """The fields that are set while a file holds a change that the proposal made."""

    diff: str = ""
    """The change that accepting makes, to show to the owner."""
    notes: tuple[str, ...] = ()
    """What the latest verdict did."""


class LessonDetail(Detail, frozen=True):
    page: str | None = None
    """The id of the page that explains it."""
    skill: str = ""
    reminder: str = ""
    """The line that goes into `skill` while the lesson is accepted for all projects."""
    wordings: tuple[str, ...] = ()
    """Every text that the owner gave it, since `undo` can return to any of them."""
    sno: dict[str, object] | None = None
    """The lesson as Sno sent it."""
    citations: tuple[str, ...] = ()
    """Sno's citations that were found in what was sent."""
    listed: bool | None = None
    """Whether Sno offers it; None for a lesson that is not Sno's."""
    at_once: str | None = None
    """Why it took effect without a verdict."""
    helped: int = 0
    harmful: int = 0
    measured: bool = False
    """Sno has judged at least one session that followed it."""
    because: object = None
    expected_result: object = None
    success_criteria: object = None
    """With `expected_result`, how to tell that it helped. Those in `sno` come first."""
    did_not_prevent: bool = False
    criterion_judgment: object = None
    """Sno's account of why it did not prevent the mistake."""
    check: str | None = None
    """A sentence that says how a break of it can be seen. It is enforced while the lesson is in force."""
    drafted_check: str | None = None
    """The check that its signature gave. While `check` is this one, a guard keeps to the narrower signature."""
    former_checks: tuple[str, ...] = ()
    """The checks that a verdict took from it, which are not offered again."""
    pinned: bool = False
    """It is told at the start of every session, before any lesson that is not pinned."""
    told_by: str = ""
    """The instruction file or the lesson that tells agents the same, so that this one is only enforced."""
    is_from_team: bool = False
    """It came from the section that `share` writes. An agent that does not read that file is told it."""
    written_as: str = ""
    """The rule in an instruction file that its check comes from."""
    cues: tuple[str, ...] = ()
    """Words that a prompt would hold when it applies."""
    conflicts_with: str | None = None
    """The id of a lesson that it contradicts."""
    all_projects: bool = False
    """A model took it for a habit of the owner's, and so it was proposed for all projects."""
    merit: float | None = None
    """What its place in an answer and the owner's own words add to its rank. None if no answer had it."""
    learned_as: str = ""
    """A digest of the words that it was learned in, which outlasts the owner's rewording."""
    draft_keys: tuple[str, ...] = ()
    """The signature keys of the model-free drafts that it stands for."""


class StagedSkill(Struct, frozen=True):
    """The skill's file as it was when the edit was proposed."""

    path: str
    sha256: str
    redacted: str


class AppliedEdit(Struct, frozen=True):
    edit: reminders.Edit
    backups: dict[str, str]
    """For each changed file, the name of its copy from before the edit."""


class SkillDetail(Detail, frozen=True):
    """Of a skill edit, or of a lesson about a skill."""

    LOCAL = (*Detail.LOCAL, "staged", "applied", "replaced", "writes", "created")
    FILE_CHANGES = ("applied", "created")

    skill: str = ""
    edit: reminders.Edit | None = None
    staged: StagedSkill | None = None
    applied: AppliedEdit | None = None
    replaced: str | None = None
    """The reminder that was removed at the last accept, to make room."""
    writes: tuple[tuple[str, str], ...] = ()
    """The digests before and after each of our writes, which tell our changes from the owner's."""
    skill_md: str | None = None
    """The whole text of a new skill."""
    created: tuple[str, ...] = ()
    page: str | None = None
    pages: tuple[str, ...] = ()


class FindingDetail(Detail, frozen=True):
    plain: tuple[str, str] | None = None
    """The miner's own title and advice, before a model reworded them."""
    rows: list[dict[str, object]] = []
    """The figures behind it."""
    language: str | None = None
    """The language that a model reworded it in."""


class PlacedRule(Struct, frozen=True):
    place: str
    """The rules file, or the project's memory folder."""
    is_memory: bool
    advice: str


class RuleDetail(Detail, frozen=True):
    """Of a rule, or of a lesson that the judge made."""

    LOCAL = (*Detail.LOCAL, "placed")
    FILE_CHANGES = ("placed",)

    finding: str | None = None
    """The id of the finding that it was made from."""
    rows: list[dict[str, object]] = []
    votes: list[dict[str, object]] = []
    """Each of the judge's drafts, with the votes on it."""
    placed: PlacedRule | None = None


class PlacedOffer(Struct, frozen=True):
    """The entry that an offer wrote into a Markdown file."""

    path: str
    title: str
    entry: str
    backup: str | None
    """The name of the file's copy from before; None where there was no file."""
    digest: str
    """The digest of the file as we left it; empty if the backup lacks someone else's later change."""
    added_import: bool = False
    """Whether writing the entry also made another file import this one."""


class OfferEvent(Struct, frozen=True):
    """Something that happened to an offer, other than a verdict."""

    at: float
    event: str
    detail: str = ""


class OfferDetail(Detail, frozen=True):
    """Of an offer, or of a lesson that an agent offered."""

    LOCAL = (*Detail.LOCAL, "placed")
    FILE_CHANGES = ("placed",)

    offer: Offer | None = None
    placed: PlacedOffer | None = None
    events: tuple[OfferEvent, ...] = ()


class SlotDetail(Detail, frozen=True):
    LOCAL = (*Detail.LOCAL, "placed")

    slot: str = ""
    edit: SlotEdit | None = None
    author: str = ""
    placed: tuple[str, str] | None = None
    """The slot's written text before and after the edit, while the edit is accepted."""
    project: str = ""
    """The project whose slot it is. Empty for a global slot."""
