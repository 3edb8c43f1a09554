"""Which of a lesson's quotes show it best."""

import re
from collections import Counter
from collections.abc import Sequence


def clearest_first(quotes: Sequence[tuple[str, str]], lesson: str) -> list[int]:
    """The places of the (speaker, text) pairs, clearest first. Equals keep their order.

    The owner's come first, by how close their words are to the lesson's. Of the others, the clearest is
    the one most like the rest, since an odd error is often a side effect.
    """
    words_of = {text: _words(text) for text in {text for _, text in quotes}}
    words, wanted = [words_of[text] for _, text in quotes], _words(lesson)
    counts = Counter(word for each in words for word in each)

    def clarity(place: int) -> tuple[bool, float]:
        if quotes[place][0] == "owner":
            return True, len(words[place] & wanted) / max(len(words[place] | wanted), 1)
        return False, sum(counts[word] for word in words[place]) / max(len(words[place]), 1)

    return sorted(range(len(quotes)), key=clarity, reverse=True)


def _words(text: str) -> set[str]:
    """The words of four letters or more, which leaves out most that say nothing."""
    return set(re.findall(r"[^\W\d_]{4,}", text.casefold()))
