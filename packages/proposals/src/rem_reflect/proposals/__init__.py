"""The queue's states and transitions."""

from importlib import import_module
from typing import TYPE_CHECKING

from ._detail_access import check_detail as check_detail
from ._detail_access import detail_of as detail_of
from ._detail_access import has_changed_a_file as has_changed_a_file
from ._detail_access import is_applied_here as is_applied_here
from ._detail_access import map_detail as map_detail
from ._detail_access import with_detail as with_detail
from ._detail_access import with_detail_of as with_detail_of
from ._detail_access import without_detail as without_detail
from ._detail_access import without_local_detail as without_local_detail
from ._details import AppliedEdit as AppliedEdit
from ._details import Detail as Detail
from ._details import FindingDetail as FindingDetail
from ._details import LessonDetail as LessonDetail
from ._details import OfferDetail as OfferDetail
from ._details import PlacedOffer as PlacedOffer
from ._details import PlacedRule as PlacedRule
from ._details import RuleDetail as RuleDetail
from ._details import SkillDetail as SkillDetail
from ._details import SlotDetail as SlotDetail
from ._details import StagedSkill as StagedSkill
from ._kinds import KINDS as KINDS
from ._model import DECLINED as DECLINED
from ._model import IN_FORCE, WAITING, Decision, Proposal, Refusal, Scope, Standing, Status, Verdict, Via
from ._model import Kind as Kind
from ._model import Reworded as Reworded

# Most commands only read the queue, and these modules load the checks, the miners and their patterns.
_ON_FIRST_USE = {
    **dict.fromkeys(("Admission", "admit", "twins"), "._admitting"),
    **dict.fromkeys(("Answer", "read_answers"), "._answers"),
    "takes_effect_at_once": "._automatic",
    **dict.fromkeys(("check_of", "with_check"), "._checks"),
    **dict.fromkeys(("rivals", "undone_together"), "._conflicts"),
    "admit_findings": "._findings",
    **dict.fromkeys(("find_id", "new_id"), "._ids"),
    **dict.fromkeys(("IntendedWrite", "Intent", "rolled_back", "was_saved"), "._intents"),
    **dict.fromkeys(("Learned", "admit_learned", "rank"), "._learned"),
    "masked_again": "._masking",
    **dict.fromkeys(
        ("NumberedList", "accepts_unseen_words", "list_answered", "numbered_list"), "._numbered_lists"
    ),
    "admit_written_checks": "._offered_checks",
    "own_lesson": "._own_lessons",
    **dict.fromkeys(("is_waiting_draft", "redrafted"), "._redrafting"),
    "judged_rule": "._rules",
    **dict.fromkeys(("admit_skill_edit", "skill_edit_proposal", "skill_edit_signature"), "._skill_edits"),
    **dict.fromkeys(
        ("applied", "decide", "standing", "standing_verdicts", "undo", "with_rewording", "with_standing"),
        "._verdicts",
    ),
    **dict.fromkeys(("WrittenRule", "written_rules"), "._written_rules"),
}

if TYPE_CHECKING:
    from ._admitting import Admission, admit, twins
    from ._answers import Answer, read_answers
    from ._automatic import takes_effect_at_once as takes_effect_at_once
    from ._checks import check_of as check_of
    from ._checks import with_check as with_check
    from ._conflicts import rivals as rivals
    from ._conflicts import undone_together as undone_together
    from ._findings import admit_findings
    from ._ids import find_id, new_id
    from ._intents import IntendedWrite as IntendedWrite
    from ._intents import Intent as Intent
    from ._intents import rolled_back as rolled_back
    from ._intents import was_saved as was_saved
    from ._learned import Learned as Learned
    from ._learned import admit_learned as admit_learned
    from ._learned import rank as rank
    from ._masking import masked_again as masked_again
    from ._numbered_lists import NumberedList as NumberedList
    from ._numbered_lists import accepts_unseen_words as accepts_unseen_words
    from ._numbered_lists import list_answered as list_answered
    from ._numbered_lists import numbered_list as numbered_list
    from ._offered_checks import admit_written_checks as admit_written_checks
    from ._own_lessons import own_lesson as own_lesson
    from ._redrafting import is_waiting_draft as is_waiting_draft
    from ._redrafting import redrafted as redrafted
    from ._rules import judged_rule
    from ._skill_edits import admit_skill_edit as admit_skill_edit
    from ._skill_edits import skill_edit_proposal as skill_edit_proposal
    from ._skill_edits import skill_edit_signature as skill_edit_signature
    from ._verdicts import applied, decide, standing, standing_verdicts, undo
    from ._verdicts import with_rewording as with_rewording
    from ._verdicts import with_standing as with_standing
    from ._written_rules import WrittenRule as WrittenRule
    from ._written_rules import written_rules as written_rules
else:

    def __getattr__(name: str) -> object:
        if name not in _ON_FIRST_USE:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(import_module(_ON_FIRST_USE[name], __name__), name)
        return globals()[name]


__all__ = [
    "IN_FORCE",
    "WAITING",
    "Admission",
    "Answer",
    "Decision",
    "Proposal",
    "Refusal",
    "Scope",
    "Standing",
    "Status",
    "Verdict",
    "Via",
    "admit",
    "admit_findings",
    "applied",
    "decide",
    "find_id",
    "judged_rule",
    "new_id",
    "read_answers",
    "standing",
    "standing_verdicts",
    "twins",
    "undo",
]
