"""Reads Codex's plans, and the answers to `request_user_input`."""

from msgspec import Struct
from msgspec.json import Decoder

from ..._decoding import digest, try_decode
from ..._events import ToldKind

TOOLS: dict[str, ToldKind] = {"request_user_input": "question"}
_NOTE = "user_note: "
_OTHER = "None of the above"
_HANDOVERS = ("PLEASE IMPLEMENT THIS PLAN:", "A previous agent produced the plan below")


class _Answer(Struct):
    answers: list[str] = []


class _Answers(Struct):
    answers: dict[str, _Answer]


_ANSWERS = Decoder(_Answers)


def picked_and_typed(output: str, offered: list[str]) -> tuple[list[str], list[str]]:
    """The owner's answers, of each sort. `offered` holds the digests of the options."""
    given = try_decode(_ANSWERS, output)
    texts = [text for each in given.answers.values() for text in each.answers] if given else []
    picked = [text for text in texts if text == _OTHER or digest(text) in offered]
    return picked, [text.removeprefix(_NOTE) for text in texts if text not in picked]


def prose_and_plan(reply: str) -> tuple[str, str]:
    """A reply without the plan that it proposes, and that plan. Each tag has a line of its own."""
    before, opened, rest = f"\n{reply}".partition("\n<proposed_plan>")
    if not opened:
        return reply, ""
    plan, _, after = rest.partition("\n</proposed_plan>")
    return (before + after).strip(), plan.strip()


def plan_handed_over(message: str) -> str:
    """The plan in a message that a button sent, or an empty string."""
    return message.partition("\n")[2].strip() if message.startswith(_HANDOVERS) else ""
