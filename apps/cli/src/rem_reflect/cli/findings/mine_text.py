"""The output of `mine`, as text and as JSON."""

from msgspec import Struct

from rem_reflect.store import queue

from ..context import Context
from ..models.gateway import Models
from ..terminal import count, say
from ..verdicts import proposal_text
from ..verdicts.proposal_json import Described, described, instant
from .miners import Mined


class Figure(Struct, frozen=True):
    """A finding that is shown and not queued."""

    source: str
    project: str
    title: str
    rows: list[dict[str, object]]


class MineResult(Struct, frozen=True):
    since: float
    sessions: int
    new: list[str]
    findings: list[Described]
    """The pending findings, and the pending rules that the judge made."""
    notices: list[str]
    general: list[Figure]


def result_of(context: Context, since: float, mined: Mined, models: Models) -> MineResult:
    waiting = [p for p in queue.having(context.db, ["pending"]) if p.kind == "finding" or p.source == "judge"]
    findings = [described(context.db, each) for each in waiting]
    general = [Figure(each.miner, each.project, each.title, each.rows) for each in mined.general]
    return MineResult(since, mined.sessions, mined.new, findings, models.account(), general)


def print_mined(result: MineResult) -> None:
    period = f" since {instant(result.since).astimezone():%Y-%m-%d}" if result.since else ""
    tally = f"{count(len(result.new), 'new finding')}, {len(result.findings):,} waiting"
    say((f"Mined {count(result.sessions, 'session')}{period}: {tally}.", "bold"))
    say()
    proposal_text.print_list(result.findings, quotes=2)
    if result.general:
        say(("Also counted, with nothing to decide:", "bold"))
        for each in result.general:
            sessions = [row["session"] for row in each.rows if "session" in row]
            say(f"  {each.title}" + (f": {sessions[0]}" if sessions else ""))
        say()
    for notice in result.notices:
        say((notice, "dim"))
    if result.since and not result.sessions:
        say("To mine older sessions: rem-reflect mine --since all")
    if result.findings:
        say("Next: ", ("rem-reflect review", "bold"))
