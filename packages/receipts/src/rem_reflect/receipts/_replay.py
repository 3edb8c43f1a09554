"""Which past commands a lesson's trigger would have matched."""

from collections import Counter
from collections.abc import Iterable

from msgspec import Struct

from rem_reflect.lessons import Call, Signature

from ._calls import mistakes_in, of_command

_MAX_EXAMPLES = 3


class Hits(Struct, frozen=True):
    count: int
    examples: list[str]
    """The commonest first."""


class Replay(Struct, frozen=True):
    failures: Hits
    good: Hits
    unclear: Hits
    """Those that failed another way, were stopped, or have no recorded result."""


def replay(signature: Signature, calls: Iterable[Call]) -> Replay:
    """The calls that match the signature, counted by how they ended."""
    failures, good, unclear = Counter[str](), Counter[str](), Counter[str]()
    for call in calls:
        if not mistakes_in(call, signature):
            continue
        if call.outcome and of_command(call, signature) == "repeat":
            failures[call.target] += 1
        elif call.outcome == "ok" and not call.output:
            good[call.target] += 1
        else:
            unclear[call.target] += 1
    return Replay(_hits(failures), _hits(good), _hits(unclear))


def _hits(commands: Counter[str]) -> Hits:
    return Hits(commands.total(), [command for command, _ in commands.most_common(_MAX_EXAMPLES)])
