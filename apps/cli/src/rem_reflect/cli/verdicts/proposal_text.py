"""Proposals on a terminal."""

from collections.abc import Container, Sequence

from rem_reflect.lessons import Cost
from rem_reflect.proposals import DECLINED, KINDS, Proposal
from rem_reflect.quotes import clearest_first

from ..terminal import count, say, table
from .proposal_json import Described, Quote

# Less than the 160 characters kept of a tool's line, so that a line which was cut shows a mark.
_QUOTE_WIDTH = 150
_ROWS_IN_A_LIST = 3
_DIFF_STYLES = {"+": "green", "-": "red", "@": "cyan"}


def about(proposal: Described) -> str:
    """One line that says where the proposal came from and where it applies."""
    reach = "all projects" if proposal.scope == "all" else proposal.project_name or proposal.project
    if proposal.skill:
        reach = f"skill {proposal.skill}" + ("" if proposal.kind == "skill-edit" else f" · {reach}")
    if offer := proposal.offer:
        parts = ["offer", f"by {offer['agent']}"]
        if offer["target"]:
            parts.append(f"to {offer['target']}")
        if offer["state"]:
            parts.append(str(offer["state"]))
        if offer["evidence"]:
            parts.append("evidence checked" if offer["checked"] else "evidence not checked")
        return " · ".join(filter(None, [*parts, reach]))
    sessions = f" · {count(proposal.sessions, 'session')}" if proposal.sessions else ""
    return f"{proposal.source.replace('-', ' ')}{sessions} · {reach}"


def cost_line(cost: Cost) -> str:
    """As in "Cost: 9 calls, 2 minutes, 1,400 tokens between 3 mistakes and their fixes"."""
    figures = [count(cost.calls, "call")]
    if cost.minutes is not None:
        seconds = max(1, round(cost.minutes * 60))
        figures.append(count(seconds, "second") if seconds < 90 else count(round(cost.minutes), "minute"))
    if cost.tokens is not None:
        figures.append(count(cost.tokens, "token"))
    mistakes = (
        "1 mistake and its fix" if cost.mistakes == 1 else f"{cost.mistakes:,} mistakes and their fixes"
    )
    return f"Cost: {', '.join(figures)} between {mistakes}"


def lead(proposal: Described | Proposal) -> str:
    """The words before the advice: "When ...: " for a lesson or skill edit, else the title."""
    titled = KINDS[proposal.kind].has_title or proposal.source == "offer"
    return f"{proposal.trigger.rstrip('.')}: " if titled else f"When {proposal.trigger}: "


def reason_lines(proposal: Described) -> list[str]:
    """Why the advice holds, how to tell that it helped, and whether only Sno vouches for it."""
    parts = {
        "Because": proposal.because,
        "Expected result": proposal.expected_result,
        "Success criteria": proposal.success_criteria,
    }
    lines = [f"{title}: {text}" for title, text in parts.items() if text]
    return [*lines, "Verified by Sno, with no verdict from the owner."] if proposal.by_sno else lines


def sample(proposal: Described, limit: int) -> list[Quote]:
    """The clearest quotes that differ from each other. Of equally clear ones, the newest come first."""
    distinct: dict[str, Quote] = {}
    said = [(each.speaker, each.quote) for each in proposal.evidence]
    for place in clearest_first(said, f"{proposal.trigger} {proposal.advice}"):
        quote = proposal.evidence[place]
        distinct.setdefault(quote.quote.casefold(), quote)
    return list(distinct.values())[:limit]


def one_line(quote: Quote, owner: str = "you") -> str:
    text = " ".join(quote.quote.split())
    return f"{_speaker(quote, owner)}: “{text if len(text) <= _QUOTE_WIDTH else text[:_QUOTE_WIDTH] + '…'}”"


def print_list(proposals: Sequence[Described], quotes: int, new: Container[str] = ()) -> None:
    for proposal in proposals:
        print_head(proposal, is_new=proposal.id in new)
        _print_rows(proposal.rows[:_ROWS_IN_A_LIST])
        for quote in sample(proposal, quotes):
            say((one_line(quote), "dim"), indent=2)
        say()


def print_whole(proposal: Described) -> None:
    print_head(proposal)
    for line in reason_lines(proposal):
        say(line, indent=2)
    _print_rows(proposal.rows)
    if proposal.offer and proposal.offer["evidence"]:
        say(f"The evidence given: {proposal.offer['evidence']}", indent=2)
    for quote in proposal.evidence:
        say()
        gone = " (source gone)" if quote.source_gone else ""
        say(f"{_speaker(quote, 'you')}: “{quote.quote}”", indent=2)
        place = f"{quote.at.astimezone():%Y-%m-%d} · {quote.agent} · {quote.file}:{quote.line}{gone}"
        say(("  " + place, "dim"))


def print_diff(diff: str) -> None:
    for line in diff_lines(diff):
        say(line)


def diff_lines(diff: str) -> list[tuple[str, str]]:
    """Each line of the diff, with the style to print it in."""
    lines = diff.replace("\r\n", "\n").removesuffix("\n").split("\n")
    return [(line, _DIFF_STYLES.get(line[:1], "")) for line in lines]


def print_head(proposal: Described, *, is_new: bool = False) -> None:
    status = "" if proposal.status == "pending" else f"{proposal.status} · "
    pinned = "pinned · " if proposal.pinned else ""
    new = ("  new" if is_new else "", "bold green")
    say((proposal.id, "bold cyan"), new, (f"  {status}{pinned}{about(proposal)}", "dim"))
    say(lead(proposal), (proposal.advice, "bold"), indent=2)
    if proposal.note:
        say((proposal.note, "yellow"), indent=2)
    if proposal.check:
        say((f"Check: {proposal.check}", "dim"), indent=2)
    if proposal.cost:
        say((cost_line(proposal.cost), "dim"), indent=2)
    for line in conflict_lines(proposal):
        say((line, "yellow"), indent=2)


def conflict_lines(proposal: Described) -> list[str]:
    """The lessons that contradict the proposal, and how to pick. Empty once the pick is made."""
    if not proposal.conflicts or proposal.status in DECLINED:
        return []
    rivals = [
        f"It contradicts {each.id} ({each.status}). When {each.trigger}: {each.advice}"
        for each in proposal.conflicts
    ]
    return [*rivals, "Accept the one that holds, and the other is set aside."]


def _print_rows(rows: Sequence[dict[str, object]]) -> None:
    if rows:
        table(list(rows[0]), [[row.get(name) for name in rows[0]] for row in rows], indent=4)


def _speaker(quote: Quote, owner: str) -> str:
    return owner if quote.speaker == "owner" else quote.speaker
