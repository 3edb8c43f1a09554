"""Checks replayed over past sessions."""

from ._past import PastSession as PastSession
from ._past import Step as Step

__all__: list[str] = []
