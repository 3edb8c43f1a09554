"""Making file permissions hold for a test that runs as root."""

import ctypes
import os


def without_roots_override():
    """Root may write anything, until it drops that right for the programs that it starts."""
    if os.geteuid() == 0:
        ctypes.CDLL(None).prctl(24, 1)
