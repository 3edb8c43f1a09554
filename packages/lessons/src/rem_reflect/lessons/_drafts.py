"""From a project's sessions to drafts whose every quote has been checked."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from msgspec.structs import replace

from rem_reflect.quotes import is_verbatim

from . import _words
from ._calls import _signals
from ._model import Draft, Evidence, Session


def draft(sessions: Iterable[Session]) -> list[Draft]:
    """Draft lessons from one project's sessions, given oldest first. One at a time is in memory."""
    from_calls = []

    def noticing_calls() -> Iterator[Session]:
        for session in sessions:
            from_calls.append(_signals.notice(session))
            yield session

    from_words = _words.own_words(noticing_calls())
    return [*_signals.draft(from_calls), *_words.draft(from_words)]


def proven(drafts: Iterable[Draft], texts: Callable[[Evidence], Sequence[str]]) -> list[Draft]:
    """Keep the evidence that is verbatim on the line that it cites, and the drafts that have any."""
    drafts = list(drafts)
    # Session by session, so that whoever looks the texts up needs only one at a time.
    cited = sorted(
        {each for one in drafts for each in one.evidence}, key=lambda e: (e.agent, e.session, e.file)
    )
    verified = {each for each in cited if any(is_verbatim(each.quote, text) for text in texts(each))}
    checked = (
        replace(one, evidence=tuple(each for each in one.evidence if each in verified)) for one in drafts
    )
    return [one for one in checked if one.evidence]
