from contextlib import closing
from typing import Annotated

import typer
from msgspec import Struct

from rem_reflect.ingest.collecting import collect
from rem_reflect.store import coverage
from rem_reflect.store.coverage import Gap

from .. import options, terminal
from ..context import Context
from ..steps.running import collect_new
from ..terminal import count


class _Verified(Struct, frozen=True):
    ok: bool
    sources: int
    gaps: list[Gap]
    unreadable: list[str]
    repaired: list[str]


def command(
    repair: Annotated[bool, typer.Option("--repair", help="Read the transcripts with gaps again.")] = False,
    as_json: options.Json = False,
) -> None:
    """Collect, then read every transcript afresh and check that the store lacks nothing. Exits 1 if it does.

    Example: `rem-reflect verify --repair`
    """
    verified = _verify(Context(), repair)
    if as_json:
        terminal.print_json(verified)
    else:
        _print(verified, repair)
    raise typer.Exit(0 if verified.ok else 1)


def _verify(context: Context, repair: bool) -> _Verified:
    collect_new(context)
    with closing(coverage.throwaway()) as fresh:
        with terminal.progress("Reading every transcript again") as advance:
            afresh = collect(fresh, context.homes, context.settings, advance)
        collected = collect_new(context)
        before = gaps = coverage.gaps(context.db, fresh)
        if repair and gaps:
            coverage.rewind(context.db, gaps)
            collected = collect_new(context)
            gaps = coverage.gaps(context.db, fresh)
    unreadable = sorted({*afresh.problems, *collected.problems})
    repaired = sorted({gap.path for gap in before} - {gap.path for gap in gaps})
    return _Verified(not (gaps or unreadable), afresh.sources, gaps, unreadable, repaired)


def _print(verified: _Verified, repair: bool) -> None:
    for path in verified.repaired:
        terminal.say(f"Repaired {path}")
    for gap in verified.gaps:
        faults = [f"{name.replace('_', ' ')} missing: {number:,}" for name, number in gap.missing.items()]
        faults += [] if gap.read_to_end else ["not read to its end"]
        terminal.say((f"{gap.path}: {'; '.join(faults)}", "red"))
    if verified.gaps and repair:
        terminal.say("Reading them again did not help. Please report this, with the agent's version.")
    elif verified.gaps:
        terminal.say("Run `rem-reflect verify --repair` to read them again.")
    for problem in verified.unreadable:
        terminal.say((f"Could not read {problem}", "red"))
    if verified.unreadable:
        terminal.say("Make them readable or move them away, then run `rem-reflect verify` again.")
    if verified.ok and verified.sources:
        terminal.say(f"Verified {count(verified.sources, 'transcript')}: read to the end, nothing missing.")
    elif verified.ok:
        terminal.say("No transcripts were found. `rem-reflect collect` shows where it looks.")
