"""Decides what is kept of each event: redacted, then capped."""

from ._keeping import Kept, keep

__all__ = ["Kept", "keep"]
