"""What `verify` found, on a terminal."""

from .. import terminal
from ..terminal import count
from .verifier import Verified


def print_verified(verified: Verified, repair: bool) -> None:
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
    for gap in verified.uncounted:
        terminal.say((f"{gap.path}: {count(gap.missing['calls'], 'call')} in the file went uncounted", "red"))
    if verified.uncounted:
        terminal.say("Reading again cannot bring those in. Please report this, with the agent's version.")
    for problem in verified.unreadable:
        terminal.say((f"Could not read {problem}", "red"))
    if verified.unreadable:
        terminal.say("Make them readable or move them away, then run `rem-reflect verify` again.")
    if verified.ok and verified.sources:
        terminal.say(f"Verified {count(verified.sources, 'transcript')}: read to the end, nothing missing.")
    elif verified.ok:
        terminal.say("No transcripts were found. `rem-reflect collect` shows where it looks.")
