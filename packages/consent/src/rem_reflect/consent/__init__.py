"""Decides what may be sent where, with the reason."""

from ._budget import Spending, estimate_tokens, overspend
from ._budget import exceeded_limit as exceeded_limit
from ._destination import destination as destination
from ._destination import provider_of as provider_of
from ._night import NightPlan as NightPlan
from ._night import night_purpose as night_purpose
from ._night import plan_night as plan_night
from ._night import uses_up_the_day as uses_up_the_day
from ._policy import SNO, Level, Purpose, Situation, Withheld, depends_on_level, permit
from ._policy import may_include as may_include
from ._policy import may_include_memory as may_include_memory
from ._sno_settings import Mode, SnoSettings, read_sno_settings
from ._withdrawal import UploadConsent as UploadConsent
from ._withdrawal import UploadWindow as UploadWindow
from ._withdrawal import after_allowed as after_allowed
from ._withdrawal import is_withdrawn as is_withdrawn
from ._withdrawal import may_upload_draft as may_upload_draft
from ._withdrawal import upload_window as upload_window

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
