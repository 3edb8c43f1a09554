"""Decides what may be sent where, with the reason."""

from ._budget import Spending, estimate_tokens, overspend
from ._budget import exceeded_limit as exceeded_limit
from ._policy import SNO, Level, Purpose, Situation, Withheld, depends_on_level, permit
from ._policy import may_include as may_include
from ._policy import may_include_memory as may_include_memory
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
