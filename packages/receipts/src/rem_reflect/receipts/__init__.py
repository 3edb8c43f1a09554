"""Whether a lesson's mistake stopped."""

from ._model import Acceptance, Exposure, Observation, Receipt, Tally, Verdict
from ._observing import Observer, is_measurable
from ._replaying import Replay, replay
from ._returning import next_step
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
