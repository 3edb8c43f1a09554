"""What agents are told about the queue: that something waits, and when to offer more."""

from collections.abc import Sequence

from ._blocks import CLOSE, OPEN, inert
from ._model import Delivery

_TARGET_NAME_LIMIT = 32


def how_to_propose(flags: str, target: str) -> str:
    """The lines that give an agent the command for an offer, in a repository that has targets.

    The repository chose the name `target`, so it is shown only if it is one short, plain word.
    """
    letters = target.replace("-", "").replace("_", "")
    is_plain = (
        letters.isascii() and letters.isalnum() and target[0] != "-" and len(target) <= _TARGET_NAME_LIMIT
    )
    lines = [
        "To offer the owner something worth remembering:",
        f"rem-reflect propose --queue {flags} --target {target if is_plain else 'TARGET'} --kind fact "
        '--ref "…" --title "…" --text "…" --evidence "exact words from this session"',
        "--kind is fact, preference, procedure, correction or other. --ref, the place in the target, may be "
        "left out. `rem-reflect queue targets` lists the targets.",
    ]
    return "\n".join(map(inert, lines))


def waiting(proposals: int, offers: int, render_command: str, *, interactive: bool) -> str:
    """A line that says how many proposals wait, or "" if none does. `offers` are among `proposals`.

    It gives only the number, because an agent may not see a proposal before the owner's verdict.
    """
    if not proposals:
        return ""
    counted = "1 proposal waits" if proposals == 1 else f"{proposals} proposals wait"
    if offers and interactive:
        return f"{counted} for the owner. Between tasks, offer once to show them: {inert(render_command)}"
    return f"{counted} for the owner in `rem-reflect review`. Do not bring this up unasked."


def last_asked(log: Sequence[Delivery]) -> float:
    """When the session was last asked for offers, or 0 if never."""
    return max((delivery.at for delivery in log if delivery.moment == "ask"), default=0.0)


def is_time_to_ask(log: Sequence[Delivery], calls: int | None, min_calls: int, min_stops: int) -> bool:
    """Whether the session has done enough work to be asked for offers again.

    `calls` counts its tool calls since it was last asked. If that is unknown (None), turns are counted.
    """
    if calls is not None:
        return calls >= min_calls
    since = last_asked(log)
    return sum(delivery.moment == "stop" and delivery.at > since for delivery in log) + 1 >= min_stops


def request_for_offers(flags: str, session_flag: str, *, interactive: bool) -> str:
    """The text that asks an agent, at the end of a turn, to offer what it has learned."""
    next_step = (
        f"If you offered any, end your reply with the output of: rem-reflect queue render {session_flag}"
        if interactive
        else "Nobody is there to answer, so ask nothing."
    )
    lines = [
        "Before you finish: did this work teach something that would be costly to find out again, will hold "
        "for weeks, and is not written down in the repository? Leave out progress notes, one-off "
        "instructions and secrets. Offer each such thing with:",
        f'rem-reflect propose --queue --title "…" --text "…" --evidence "exact words from this session" {flags}',
        next_step,
        "If there is nothing, just finish, without mentioning this.",
    ]
    return "\n".join([OPEN, *map(inert, lines), CLOSE])
