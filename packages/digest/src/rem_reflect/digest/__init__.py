"""Decides what is kept of each event: redacted, then capped."""

from ._kept_events import Kept, keep

__all__ = ["Kept", "keep"]
