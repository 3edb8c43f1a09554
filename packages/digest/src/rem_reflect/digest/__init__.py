"""Decides what is kept of each event: redacted, then capped."""

from ._corrections_only import correction_in as correction_in
from ._corrections_only import corrections_only as corrections_only
from ._kept_events import Kept, keep

__all__ = ["Kept", "keep"]
