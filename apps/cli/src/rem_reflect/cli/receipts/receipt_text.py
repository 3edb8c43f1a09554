"""Receipts and replays on a terminal."""

from rem_reflect.proposals import check_of
from rem_reflect.receipts import CheckCounts, Measured, Receipt, Replay, Tally

from ..terminal import count, say

_STYLES = {"working": "bold green", "not-working": "bold red"}
_MAX_EXAMPLE_LENGTH = 120


def print_receipt(measured: Measured) -> None:
    proposal, receipt, next_step = measured.proposal, measured.receipt, measured.next_step
    say(
        (proposal.id, "bold cyan"),
        (f"  {receipt.verdict.replace('-', ' ')}", _STYLES.get(receipt.verdict, "bold")),
        (" · retired" if proposal.status == "retired" else "", "dim"),
        (f" · {about_deliveries(measured)}", "dim"),
    )
    say(f"When {proposal.trigger}: {proposal.advice}", indent=2)
    if measured.counts:
        say(f"Check:    {check_of(proposal)}", indent=2)
        say(f"So far:   {about_counts(measured.counts)}", indent=2)
    say(_tally_line("Before", receipt.before), indent=2)
    if receipt.withheld:
        say(_tally_line("Withheld", receipt.withheld), indent=2)
    say(_tally_line("Told" if receipt.withheld else "After", receipt.after, receipt.unread), indent=2)
    if left_out := about_left_out(receipt):
        say((left_out, "dim"), indent=2)
    say((receipt.reason, "dim"), indent=2)
    if next_step:
        say((next_step, "yellow"), indent=2)
    say()


def about_deliveries(measured: Measured) -> str:
    delivered, caught = count(measured.receipt.delivered, "session"), measured.receipt.caught
    if caught and not measured.counts:
        return f"delivered in {delivered} · caught by the guard in {caught:,}"
    return f"delivered in {delivered}"


def about_counts(counts: CheckCounts) -> str:
    numbers = {
        "chance": counts.chances,
        "break": counts.breaks,
        "stop": counts.stops,
        "override": counts.overrides,
        "send-back": counts.send_backs,
    }
    return ", ".join(count(number, noun) for noun, number in numbers.items())


def about_left_out(receipt: Receipt) -> str:
    """Sentences on the sessions that the counts or the test leave out, or "" if there are none."""
    sentences = []
    if receipt.set_aside:
        sentences.append("One more earlier repeat led to the lesson, and is set aside.")
    if receipt.unrecognised:
        repeats = count(receipt.unrecognised, "earlier repeat")
        sentences.append(f"The test leaves out {repeats} that only the quotes show.")
    if receipt.unread:
        sentences.append(f"Not yet read by a model: {count(receipt.unread, 'later session')}.")
    return " ".join(sentences)


def about_no_sessions(unread: int) -> str:
    return "no session has been read yet" if unread else "no session had the chance"


def about_replay(replay: Replay) -> str:
    hits = (
        f"caught {count(replay.failures.count, 'failure')} and hit {count(replay.good.count, 'good command')}"
    )
    return f"Replayed over your history, its trigger would have {hits}."


def print_replay(replay: Replay) -> None:
    say()
    say(("Replayed over your history, its trigger would have", "bold"), indent=2)
    lines = [
        (f"caught {count(replay.failures.count, 'failure')}", replay.failures),
        (f"hit {count(replay.good.count, 'good command')}", replay.good),
    ]
    if replay.unclear.count:
        lines.append((f"hit {replay.unclear.count:,} with another result, or none recorded", replay.unclear))
    for heading, hits in lines:
        say(heading, indent=4)
        for example in hits.examples:
            text = " ".join(example.split())
            say(
                (text if len(text) <= _MAX_EXAMPLE_LENGTH else text[:_MAX_EXAMPLE_LENGTH] + "…", "dim"),
                indent=6,
            )


def _tally_line(label: str, tally: Tally, unread: int = 0) -> str:
    if not tally.sessions:
        return f"{label + ':':<10}{about_no_sessions(unread)}"
    low, high = tally.interval
    share = f"{tally.repeats / tally.sessions:.0%}; 95% interval {low:.0%} to {high:.0%}"
    return f"{label + ':':<10}{tally.repeats:,} of {count(tally.sessions, 'session')} ({share})"
