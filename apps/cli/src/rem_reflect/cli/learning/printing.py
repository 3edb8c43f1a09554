"""`learn --print`: dossiers for a chat window, or in numbered parts for an agent."""

from collections.abc import Sequence

from msgspec import Struct

from rem_reflect.learn import Dossier
from rem_reflect.store import sends
from rem_reflect.store.database import transaction

from .. import caller
from ..context import Context
from ..refusal import Refused
from ..terminal import count

# Claude Code cuts a command's output at about 30,000 characters. Bytes are counted, since other agents
# cut by tokens, and a character of Chinese takes about as many as three of English.
_PART_BYTES = 24_000
_LONGEST_PIECE = _PART_BYTES // 4


class Place(Struct, frozen=True):
    tag: str
    file: str
    line: int


class Printed(Struct, frozen=True):
    id: str
    project: str
    text: str
    entries: list[Place]


def printed(dossier: Dossier, text: str) -> Printed:
    places = [Place(e.tag, e.occurrences[0].file, e.occurrences[0].line) for e in dossier.entries]
    return Printed(dossier.id, dossier.project, text, places)


def split(text: str) -> list[str]:
    """The text in parts that an agent reads whole. They end with a line, unless that is very long."""
    pieces = (
        line[start : start + _LONGEST_PIECE]
        for line in text.splitlines(keepends=True)
        for start in range(0, len(line), _LONGEST_PIECE)
    )
    parts, room = [""], _PART_BYTES
    for piece in pieces:
        size = len(piece.encode())
        if size > room:
            parts.append("")
            room = _PART_BYTES
        parts[-1] += piece
        room -= size
    return parts


def numbered_part(dossiers: Sequence[Dossier], number: int, print_command: str, answer_command: str) -> str:
    """One part of the first dossier, between a line that numbers it and one that says what to do next."""
    dossier, parts = dossiers[0], split(dossiers[0].text)
    if number > len(parts):
        raise Refused(f"There is no part {number}: dossier {dossier.id} has {count(len(parts), 'part')}.")
    if number < len(parts):
        step = f"Before you answer, read on: {print_command} --part {number + 1}"
    else:
        step = f"That was the last part. Give the answer on standard input to `{answer_command}`."
        if later := len(dossiers) - 1:
            step += (
                f" The later history fills {count(later, 'more dossier')}; after that, start again at part 1."
            )
    return f"[Part {number} of {len(parts)} of dossier {dossier.id}]\n{parts[number - 1].rstrip()}\n[{step}]"


def list_as_sent(context: Context, shown: Sequence[Printed]) -> None:
    """Records the text in `sent` if an agent runs us, since the agent passes it on to its model."""
    if agent := caller.agent():
        with transaction(context.db, durable=True):
            for each in shown:
                outgoing = sends.Outgoing(
                    context.now, context.day, context.run_name, "learn", agent, each.project
                )
                sends.finish(
                    context.db, sends.begin(context.db, outgoing, each.text), sends.Ending("printed")
                )
