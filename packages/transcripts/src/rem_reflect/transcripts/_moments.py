"""Finds when a transcript's records were written, whatever a reader makes of them."""

import re

from ._decoding import seconds

_TIMESTAMP = re.compile(rb'"timestamp": ?(?:"([0-9][ -!#-~]{0,40})"|([0-9]{1,16}(?:\.[0-9]{1,9})?))')


def moments(data: bytes) -> set[float]:
    """The Unix seconds of every `timestamp` in whole lines of JSON."""
    found = (seconds(text.decode() if text else float(number)) for text, number in _TIMESTAMP.findall(data))
    return {at for at in found if at is not None}
