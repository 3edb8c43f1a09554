"""Whether a lesson's mistake stopped."""

from ._acceptance import acceptance_of as acceptance_of
from ._acceptance import edited_skill as edited_skill
from ._baseline import baseline_stamp as baseline_stamp
from ._baseline import observe_sessions as observe_sessions
from ._baseline import top_level as top_level
from ._calls import mistakes_in as mistakes_in
from ._enforcement import CheckCounts as CheckCounts
from ._enforcement import CheckMet as CheckMet
from ._enforcement import Intervention as Intervention
from ._enforcement import check_met as check_met
from ._measurement import Measured as Measured
from ._measurement import applies_everywhere as applies_everywhere
from ._measurement import can_measure as can_measure
from ._measurement import measure as measure
from ._measurement import with_counts as with_counts
from ._model import Acceptance, Exposure, Observation, Receipt, Tally, Verdict
from ._next_step import next_step
from ._observer import Observer, is_measurable
from ._replay import Replay, replay
from ._verdict import BASELINE, receipt

__all__ = [
    "BASELINE",
    "Acceptance",
    "Exposure",
    "Observation",
    "Observer",
    "Receipt",
    "Replay",
    "Tally",
    "Verdict",
    "is_measurable",
    "next_step",
    "receipt",
    "replay",
]
