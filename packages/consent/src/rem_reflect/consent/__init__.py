"""Decides what may be sent where, with the reason."""

from ._budget import Spending, estimate_tokens, overspend
from ._policy import SNO, Level, Purpose, Situation, Withheld, depends_on_level, permit
from ._sno_settings import Mode, SnoSettings, read_sno_settings

__all__ = [
    "SNO",
    "Level",
    "Mode",
    "Purpose",
    "Situation",
    "SnoSettings",
    "Spending",
    "Withheld",
    "depends_on_level",
    "estimate_tokens",
    "overspend",
    "permit",
    "read_sno_settings",
]
