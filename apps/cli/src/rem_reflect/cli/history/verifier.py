"""Checking the store against a fresh reading of every transcript, and that reading against the files."""

from contextlib import closing

from msgspec import Struct

from rem_reflect.host.agents import find_sources
from rem_reflect.ingest.collecting import collect
from rem_reflect.store import coverage
from rem_reflect.store.coverage import Gap

from .. import terminal
from ..context import Context
from .call_count import uncounted_calls
from .collect import collect_new


class Verified(Struct, frozen=True):
    ok: bool
    sources: int
    gaps: list[Gap]
    unreadable: list[str]
    repaired: list[str]
    uncounted: list[Gap]
    """Calls that are in the files, and that no reading gives."""


def verify(context: Context, repair: bool) -> Verified:
    """What the store lacks, compared with a fresh reading. With `repair`, those transcripts are read again."""
    collect_new(context)
    with closing(coverage.throwaway()) as fresh:
        with terminal.progress("Reading every transcript again") as advance:
            afresh = collect(fresh, context.homes, context.settings, advance)
        # An agent may have written more during the fresh reading.
        collected = collect_new(context)
        before = gaps = coverage.gaps(context.db, fresh)
        if repair and gaps:
            coverage.rewind(context.db, gaps)
            collected = collect_new(context)
            gaps = coverage.gaps(context.db, fresh)
        uncounted = uncounted_calls(fresh, find_sources(context.homes).sources)
    unreadable = sorted({*afresh.problems, *collected.problems})
    repaired = sorted({gap.path for gap in before} - {gap.path for gap in gaps})
    return Verified(
        not (gaps or unreadable or uncounted), afresh.sources, gaps, unreadable, repaired, uncounted
    )
