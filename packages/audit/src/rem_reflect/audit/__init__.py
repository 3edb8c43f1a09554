"""Checks replayed over past sessions."""

from ._past import PastSession as PastSession
from ._past import Step as Step
from ._replay import replay as replay
from ._replay import to_read_again as to_read_again
from ._results import Audit as Audit
from ._results import Chance as Chance
from ._results import Example as Example
from ._results import Replayed as Replayed
from ._results import summed as summed
from ._wording import about_breaks as about_breaks
from ._wording import about_stops as about_stops
from ._wording import warnings as warnings

__all__: list[str] = []
