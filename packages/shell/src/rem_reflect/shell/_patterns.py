"""Regular expressions that compile on first use. A hook reads one line, which needs few of them."""

import re


class LazyPattern:
    """Stands in for a compiled pattern. It keeps each method that is asked for, so later calls cost no more."""

    def __init__(self, source: str) -> None:
        self._source = source

    def __getattr__(self, name: str) -> object:
        value = getattr(re.compile(self._source), name)
        setattr(self, name, value)
        return value


def lazy_pattern(source: str) -> re.Pattern[str]:
    return LazyPattern(source)  # type: ignore[return-value]
