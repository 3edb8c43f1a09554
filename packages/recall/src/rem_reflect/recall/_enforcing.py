"""What a hook does about a broken check: stop the call, let a repeat through, or send the agent back."""

from binascii import crc32
from collections.abc import Callable, Sequence

from rem_reflect import checks

from ._blocks import MARK, guard_reason, inert
from ._model import Rule, Stop

Broken = tuple[Rule, checks.Outcome]
_REPEAT = "Repeat the same call only if the owner asked for it."


class Ruling:
    """What becomes of a call that breaks checks."""

    def __init__(self, moment: str, broken: Sequence[Broken] = (), keys: Sequence[str] = ()) -> None:
        self.moment = moment
        """For the session's log: `guard`, `stopped` or `override`. Empty if there is nothing to record."""
        self.ids = lesson_ids(broken)
        self.keys = keys
        """The breaks that the turn must remember."""
        self.reason = _reason_to_stop(moment, broken)
        """Empty if the call goes through."""


def parsed(rules: Sequence[Rule]) -> dict[checks.Check, list[Rule]]:
    """The rules under the check that each states. One whose sentence does not parse is only told."""
    by_check: dict[checks.Check, list[Rule]] = {}
    for rule in rules:
        if isinstance(check := checks.parse(rule.sentence), checks.Check):
            by_check.setdefault(check, []).append(rule)
    return by_check


def ruling(
    broken: Sequence[Broken], subagent: str, turn: Sequence[Stop], has_read: Callable[[Stop], bool]
) -> Ruling:
    """The ruling on a call, given the stops and overrides of this turn.

    A break is let through once the same agent has read a stop for the same command or path.
    """
    if guards := [(rule, outcome) for rule, outcome in broken if rule.guard]:
        return Ruling("guard", guards)
    by_key = {_key(subagent, rule, outcome): (rule, outcome) for rule, outcome in broken}
    overridden = {stop.key for stop in turn if stop.moment == "override"}
    first_stops = {stop.key: stop for stop in reversed(turn) if stop.moment == "stopped"}
    keys = [key for key in by_key if key not in overridden]
    if unheard := [key for key in keys if key not in first_stops or not has_read(first_stops[key])]:
        return Ruling("stopped", [by_key[key] for key in unheard], unheard)
    return Ruling("override" if keys else "", [by_key[key] for key in keys], keys)


def reason_to_continue(broken: Sequence[Broken]) -> str:
    """What an agent that is sent back is told: all that it owes."""
    heading = f"{MARK} The owner's checks ask for more before you finish."
    closing = "If the owner told you to skip a step, or it cannot be done, say so and finish."
    return "\n".join([heading, *_lines(broken), closing])


def lesson_ids(broken: Sequence[Broken]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(rule.lesson.id for rule, _ in broken))


def _reason_to_stop(moment: str, broken: Sequence[Broken]) -> str:
    if moment == "guard":
        return "\n".join(
            dict.fromkeys(f"{guard_reason(rule.lesson)} {inert(outcome.remedy)}" for rule, outcome in broken)
        )
    if moment == "stopped":
        return "\n".join([f"{MARK} The owner's check stopped this call.", *_lines(broken), _REPEAT])
    return ""


def _lines(broken: Sequence[Broken]) -> list[str]:
    lines = (f"- {rule.lesson.id}: {rule.lesson.advice} {outcome.remedy}" for rule, outcome in broken)
    return list(dict.fromkeys(map(inert, lines)))


def _key(subagent: str, rule: Rule, outcome: checks.Outcome) -> str:
    """Names a break without keeping its command, which may hold a secret."""
    return f"{rule.lesson.id} {subagent} {crc32(outcome.subject.encode(errors='replace')):08x}"
