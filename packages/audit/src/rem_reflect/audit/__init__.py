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

__all__: list[str] = []
