"""Which lessons and memories are relevant to a prompt. Saying nothing is better than a weak match."""

from collections.abc import Sequence

from ._model import Lesson, Memory
from ._terms import is_bigram, terms

_MAX_MATCHES = 3
_PROMPT_CHARACTERS = 1200
_PROMPT_TERMS = 64
_SHORT_PROMPT_TERMS = 24
_VERY_SHORT_PROMPT_TERMS = 7

# Stems that most requests to a coding agent share.
_COMMON = frozenset(
    """add bug build cal chang check cod command commit creat edit error fail featur fil
    find finish fix folder function get go help lik lin look need new open option pas
    project read remov repo review run see set show start task test thing think try updat use
    want work writ""".split()  # noqa: SIM905
)
_PARTICLES = frozenset("的了这个那是在我你们不要请吗么一下用和就也都把을를이가은는에의해요다주세")


def prompt_terms(prompt: str) -> list[str]:
    """The search terms at the start and end of a prompt. The middle of a long one is mostly pasted text."""
    half = _PROMPT_CHARACTERS // 2
    ends = prompt if len(prompt) <= _PROMPT_CHARACTERS else f"{prompt[:half]} {prompt[-half:]}"
    found = terms(ends)
    return (
        found if len(found) <= _PROMPT_TERMS else found[: _PROMPT_TERMS // 2] + found[-_PROMPT_TERMS // 2 :]
    )


def fitting(candidates: Sequence[Lesson], wanted: Sequence[str]) -> list[Lesson]:
    """The few of `candidates` that fit a prompt with the terms `wanted`, best first."""
    asked = frozenset(wanted)
    scored = [(score, lesson) for lesson in candidates if (score := _score(lesson, asked))]
    scored.sort(key=lambda pair: -pair[0])
    return [lesson for score, lesson in scored[:_MAX_MATCHES] if 2 * score >= scored[0][0]]


def bearing(candidates: Sequence[Memory], wanted: Sequence[str]) -> list[Memory]:
    """The few memories that fit a prompt, best first. Each shares two uncommon words, or an identifier."""
    asked = frozenset(wanted)
    scored = [(sum(map(_weight, asked & _topic_terms(each.text))), each) for each in candidates]
    scored.sort(key=lambda pair: -pair[0])
    threshold = max(1.6 + len(asked) / 15, scored[0][0] / 2) if scored else 0
    return [memory for score, memory in scored[:_MAX_MATCHES] if score >= threshold]


def _score(lesson: Lesson, asked: frozenset[str]) -> float:
    """How well the lesson matches the prompt's terms, or 0 if not well enough to show."""
    trigger = _topic_terms(lesson.trigger)
    in_trigger, in_advice = asked & trigger, (asked & _topic_terms(lesson.advice)) - trigger
    trigger_weight = sum(map(_weight, in_trigger))
    score = 1.5 * trigger_weight + sum(map(_weight, in_advice))
    # The more a prompt says, the more it shares with anything by chance.
    if score >= 1.9 + len(asked) / 10:
        return score
    shares_most_words = len(in_trigger) > 1 and 2 * len(in_trigger) >= len(trigger)
    shares_main_word = trigger_weight >= 1 and trigger_weight >= 0.7 * sum(map(_weight, trigger))
    fits = (shares_most_words and len(asked) <= _VERY_SHORT_PROMPT_TERMS) or (
        shares_main_word and len(asked) <= _SHORT_PROMPT_TERMS
    )
    return score if fits else 0.0


def _topic_terms(text: str) -> frozenset[str]:
    """The terms of a text. A path counts only whole, as a project uses its folders' names everywhere."""
    words = text.split()
    paths = [word for word in words if "/" in word]
    names = [*paths, *(path.rpartition("/")[2] for path in paths)]
    wholes = [term for term in terms(" ".join(names)) if "_" in term]
    return frozenset(wholes + terms(" ".join(word for word in words if "/" not in word)))


def _weight(term: str) -> float:
    """How much a shared term counts: most for an identifier, threshold for grammar and common words."""
    if is_bigram(term):
        grammar = any(each in _PARTICLES or "\u3040" <= each <= "\u309f" for each in term)
        return 0.15 if grammar else 1.0
    if "_" in term:
        return 2.0
    return 0.3 if term in _COMMON or term.isdigit() else 1.0
