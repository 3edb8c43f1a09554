"""The queue's states and transitions."""

from ._admitting import Admission, admit, twins
from ._answers import Answer, read_answers
from ._findings import admit_findings
from ._ids import find_id, new_id
from ._model import IN_FORCE, WAITING, Decision, Proposal, Refusal, Scope, Standing, Status, Verdict, Via
from ._rules import judged_rule
from ._verdicts import applied, decide, standing, standing_verdicts, undo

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
