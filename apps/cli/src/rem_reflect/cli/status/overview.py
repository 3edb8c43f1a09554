"""What the bare command prints: where things stand, and what to do next."""

from rem_reflect.proposals import IN_FORCE, WAITING

from ..learning.learn_offer import Offer, print_offer
from ..terminal import count, say
from .status_text import Status, when


def print_overview(status: Status | None, offer: Offer | None = None) -> None:
    """Prints a summary and the next step. `status` is None if there is no store yet."""
    say(
        ("rem-reflect", "bold"), " turns your coding agents' sessions into lessons that you accept or reject."
    )
    say()
    if status and status.last_run:
        waiting, accepted = (
            sum(status.proposals.get(name, 0) for name in names) for names in (WAITING, IN_FORCE)
        )
        say(
            f"{count(status.sessions, 'session')} read; the last run was at {when(status.last_run.started_at)}."
        )
        say(f"{count(waiting, 'proposal')} waiting, {accepted:,} accepted.")
    else:
        say("It has not run here yet.")
    for problem in status.problems if status and status.last_run else ():
        say((problem, "red"))
    command, why = _next_step(status)
    say()
    say("Next: ", (f"rem-reflect {command}", "bold"), f"  ({why})")
    if offer:
        print_offer(offer)
    elif not (status and status.last_run):
        say(
            "Then: ",
            ("rem-reflect learn", "bold"),
            "  (your agent's model reads a whole history; it asks first)",
        )
    say(("More commands: rem-reflect --help", "dim"))


def _next_step(status: Status | None) -> tuple[str, str]:
    """The command to suggest, and why."""
    if status and any(map(status.proposals.get, WAITING)):
        return "review", "one key for each verdict"
    if not (status and status.last_run):
        return "run", "it needs no account, and sends nothing"
    if not status.sessions:
        return "demo", "no session was found on this machine"
    if "installed" not in status.hooks.values() or not status.schedule:
        return "setup", "hooks that deliver lessons, and a daily run"
    if status.proposals.get("accepted"):
        return "receipts", "whether the lessons worked"
    return "run", "look again"
