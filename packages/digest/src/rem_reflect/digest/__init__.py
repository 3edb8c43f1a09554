"""Decides what is kept of each event: redacted, then capped; and from when its age is counted."""

from ._clock import believed_time as believed_time
from ._clock import with_reading as with_reading
from ._corrections_only import correction_in as correction_in
from ._corrections_only import corrections_only as corrections_only
from ._kept_events import Kept, keep

__all__ = ["Kept", "keep"]
