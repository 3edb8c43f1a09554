"""Decides which words of the prompts are the owner's own, whichever agent recorded them.

Each agent's reader has already left out what its records mark as someone else's. What remains to be told
by the text is here:

- A script's session holds no words of the owner's.
- Within a prompt, `_typed` leaves out unmarked pastes, quoted reviews and programs' output.
- Across prompts, a long text that keeps coming back was saved somewhere and sent by a timer, a button or a
  script that its records do not give away.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from .._model import Session
from ._notice import Noticed, notice
from ._typed import own_sentences

_LONG = 200
_STANDING_SESSIONS = 3
_STANDING_TIMES = 5
_NUMBER = re.compile(r"\b[0-9a-f]{7,40}\b|\d+")


class _LongPrompt(NamedTuple):
    session: int
    line: int
    text: str


def own_words(sessions: Iterable[Session]) -> list[Noticed]:
    """For each of a project's sessions, in order, its prompts cut down to the sentences that the owner typed.

    Each sentence is an exact substring of its prompt. Only one session's calls are in memory at a time.
    """
    noticed: list[Noticed] = []
    by_opening: defaultdict[str, list[_LongPrompt]] = defaultdict(list)
    for number, session in enumerate(sessions):
        noticed.append(() if session.automated else notice(session))
        for said in session.said:
            if len(said.text) >= _LONG:
                opening = _without_numbers(said.text[: 2 * _LONG])[:_LONG]
                by_opening[opening].append(_LongPrompt(number, said.line, said.text))
    standing = {
        sentence for alike in by_opening.values() if _keeps_returning(alike) for sentence in _shared(alike)
    }
    lines = {
        (one.session, one.line) for alike in by_opening.values() if _keeps_returning(alike) for one in alike
    }
    return [_without(standing, lines, number, prompts) for number, prompts in enumerate(noticed)]


def _keeps_returning(alike: list[_LongPrompt]) -> bool:
    """People do send one prompt again after an interrupt, so a few times in one session do not count."""
    return len({one.session for one in alike}) >= _STANDING_SESSIONS or len(alike) >= _STANDING_TIMES


def _shared(alike: list[_LongPrompt]) -> Iterator[str]:
    """The sentences that more than one of the prompts holds. The rest was added to the saved text."""
    counts = Counter(
        sentence for one in alike for sentence in set(map(_without_numbers, own_sentences(one.text)))
    )
    return (sentence for sentence, count in counts.items() if count > 1)


def _without(standing: set[str], lines: set[tuple[int, int]], session: int, prompts: Noticed) -> Noticed:
    kept = []
    for prompt in prompts:
        if (session, prompt.line) not in lines:
            kept.append(prompt)
        elif own := tuple(one for one in prompt.sentences if _without_numbers(one[1]) not in standing):
            kept.append(replace(prompt, sentences=own))
    return tuple(kept)


def _without_numbers(text: str) -> str:
    return _NUMBER.sub("0", text)
