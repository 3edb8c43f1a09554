"""Counting the calls in the files themselves, to find those that a reader loses every time."""

from collections.abc import Sequence
from contextlib import suppress

from rem_reflect.host.raw_calls import RawCall, raw_calls
from rem_reflect.host.sources import Source, Unreadable
from rem_reflect.store import coverage
from rem_reflect.store.coverage import Gap
from rem_reflect.store.database import Database


def uncounted_calls(fresh: Database, sources: Sequence[Source]) -> list[Gap]:
    """The files with calls that `fresh`, which has just read them, holds neither there nor as a copy."""
    accounted_for: set[int] = set()
    without_row: list[tuple[Source, list[RawCall]]] = []
    holdings = coverage.calls_held(fresh)
    for source in sources:
        held = holdings.get((source.agent, source.name))
        if held is None:
            continue
        lacking = []
        # The collection has already reported a file that cannot be read.
        with suppress(OSError, Unreadable):
            for call in raw_calls(source, held.lines):
                if held.by_line[call.line] > 0 or held.skipped:
                    held.by_line[call.line] -= 1
                    accounted_for.add(call.identity)
                else:
                    lacking.append(call)
        without_row.append((source, lacking))
    return [
        Gap(source.agent, source.name, source.path, True, {"calls": len(lost)})
        for source, lacking in without_row
        if (lost := {call.identity for call in lacking} - accounted_for)
    ]
