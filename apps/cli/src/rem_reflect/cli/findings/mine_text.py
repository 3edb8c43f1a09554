"""The output of `mine`, as text and as JSON."""

from msgspec import Struct

from rem_reflect.store import queue

from ..context import Context
from ..models.gateway import Models
from ..terminal import count, say
from ..verdicts import proposal_text
from ..verdicts.proposal_json import Described, described, instant
from .miners import Mined


class MineResult(Struct, frozen=True):
    since: float
    sessions: int
    new: list[str]
    findings: list[Described]
    """The pending findings and rules of the judge, then the `unlisted` findings, which suit any project."""
    notices: list[str]


def result_of(context: Context, since: float, mined: Mined, models: Models) -> MineResult:
    waiting = [p for p in queue.having(context.db, ["pending"]) if p.kind == "finding" or p.source == "judge"]
    general = [p for p in queue.having(context.db, ["unlisted"]) if p.kind == "finding"]
    findings = [described(context.db, each) for each in waiting + general]
    return MineResult(since, mined.sessions, mined.new, findings, models.account())


def print_mined(result: MineResult) -> None:
    waiting = [each for each in result.findings if each.status == "pending"]
    general = [each for each in result.findings if each.status == "unlisted"]
    period = f" since {instant(result.since).astimezone():%Y-%m-%d}" if result.since else ""
    tally = f"{count(len(result.new), 'new finding')}, {len(waiting):,} waiting"
    say((f"Mined {count(result.sessions, 'session')}{period}: {tally}.", "bold"))
    say()
    proposal_text.print_list(waiting, quotes=2)
    if general:
        say(("Also counted, with nothing to decide:", "bold"))
        for each in general:
            sessions = [row["session"] for row in each.rows if "session" in row]
            say(f"  {each.id}  {each.trigger}" + (f": {sessions[0]}" if sessions else ""))
        say()
    for notice in result.notices:
        say((notice, "dim"))
    if result.since and not result.sessions:
        say("To mine older sessions: rem-reflect mine --since all")
    if waiting:
        say("Next: ", ("rem-reflect review", "bold"))
