"""The numbered lists that the owner was shown, and which of them an answer such as "1 y" refers to."""

from collections.abc import Sequence

from msgspec import Struct
from returns.result import Failure, Result, Success

from ._answers import Answer
from ._checks import check_of
from ._model import Proposal, Refusal
from ._offers.model import fingerprint


class NumberedList(Struct, frozen=True):
    name: str
    project: str
    session: str
    """Empty if it was shown outside any agent's session."""
    items: list[tuple[str, str]]
    """Each proposal's id, with a fingerprint of the words that were shown."""


def numbered_list(listed: Sequence[Proposal], project: str, session: str) -> NumberedList:
    items = [(each.id, _wording(each)) for each in listed]
    return NumberedList(fingerprint(repr(items))[:4], project, session, items)


def list_answered(
    newest_first: Sequence[NumberedList], project: str, session: str, name: str
) -> Result[NumberedList, Refusal]:
    """The list called `name`. With no name, the session's latest list, else the project's latest.

    A session never answers a list that was shown to another session.
    """
    if session:
        own = [each for each in newest_first if each.session == session]
        others = [each for each in newest_first if not each.session]
    else:
        own, others = [], list(newest_first)
    if name:
        matches = [each for each in own + others if each.name == name]
    else:
        matches = own + [each for each in others if each.project == project]
    if not matches:
        return Failure(Refusal("No such list has been shown here. Run `rem-reflect queue render` first."))
    return Success(matches[0])


def accepts_unseen_words(shown: NumberedList, answer: Answer, proposal: Proposal) -> bool:
    """Whether the answer is a yes to words or to a check that the list did not show."""
    _, wording = shown.items[answer.number - 1]
    if answer.verdict != "accept":
        return False
    if answer.text is None:
        return _wording(proposal) != wording
    return not wording.endswith(_check_mark(proposal))


def _wording(proposal: Proposal) -> str:
    return fingerprint(f"{proposal.trigger}\n{proposal.advice}") + _check_mark(proposal)


def _check_mark(proposal: Proposal) -> str:
    check = check_of(proposal)
    return f"+{fingerprint(check)}" if check else ""
