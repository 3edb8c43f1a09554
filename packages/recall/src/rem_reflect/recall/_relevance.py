"""Which lessons and memories are relevant to a prompt. Saying nothing is better than a weak match."""

import json
from collections.abc import Mapping, Sequence

from ._model import Lesson, Memory
from ._roots import ROOT_MARK
from ._terms import Word, all_terms, is_bigram, is_piece_of_unspaced_text, without_parts, words

_MAX_MATCHES = 3
_PROMPT_CHARACTERS = 1200
_PROMPT_TERMS = 64
_SHORT_PROMPT_TERMS = 24
_VERY_SHORT_PROMPT_TERMS = 7
_FEW_TERMS = 4
_GRAMMAR_WEIGHT = 0.15
_RARE_SHARE = 0.02
_TERMS_INSIDE_PHRASE = 1

# Stems that most requests to a coding agent share.
_COMMON = frozenset(
    """add bug build cal chang check cod command commit creat edit error fail featur fil
    find finish fix folder function get go help lik lin look need new open option pas
    project read remov repo review run see set show start task test thing think try updat use
    want work writ""".split()  # noqa: SIM905
)
_PARTICLES = frozenset("的了这个那是在我你们不要请吗么一下用和就也都把을를이가은는에의해요다주세")


def prompt_terms(prompt: str) -> list[str]:
    """The search terms at the start and end of a prompt. The middle of a long one is mostly pasted text.

    The main terms come first. A lone `ROOT_MARK` divides them from the terms for the words' other forms.
    """
    half = _PROMPT_CHARACTERS // 2
    ends = prompt if len(prompt) <= _PROMPT_CHARACTERS else f"{prompt[:half]} {prompt[-half:]}"
    found = words(ends, is_query=True)
    if len(found) > _PROMPT_TERMS:
        found = found[: _PROMPT_TERMS // 2] + found[-_PROMPT_TERMS // 2 :]
    main = [word[0] for word in found]
    # A common word does not reach its rarer relatives, as `project` would `projection`.
    others = [
        term for term in all_terms(word for word in found if word[0] not in _COMMON) if term not in main
    ]
    return [*main, ROOT_MARK, *others] if others else main


class _Prompt:
    def __init__(self, wanted: Sequence[str], frequent: Mapping[str, float] | None = None) -> None:
        main = wanted[: wanted.index(ROOT_MARK)] if ROOT_MARK in wanted else wanted
        self.main_terms = frozenset(main)
        self.terms = frozenset(wanted) - {ROOT_MARK}
        self.english_only = not any(term.startswith(ROOT_MARK) for term in self.terms)
        # Text without spaces gives many terms that are only grammar.
        self.length = sum(_weight(term) > _GRAMMAR_WEIGHT for term in self.main_terms)
        self._places = {term: place for place, term in enumerate(main)}
        self._frequent = frequent or {}

    def weight(self, term: str) -> float:
        """How much a shared term counts, which is less the more often this owner uses it."""
        rarity = _RARE_SHARE / max(_RARE_SHARE, self._frequent.get(term, 0.0))
        return min(_weight(term), max(0.3, _weight(term) * rarity))

    def has_phrase(self, phrase: Sequence[str]) -> bool:
        """Whether it holds all these terms close together, in any order."""
        if not (phrase and self.main_terms.issuperset(phrase)):
            return False
        places = [self._places[term] for term in phrase]
        return max(places) - min(places) < len(phrase) + _TERMS_INSIDE_PHRASE


def fitting(
    candidates: Sequence[Lesson],
    wanted: Sequence[str],
    frequent: Mapping[str, float] | None = None,
    phrases: Mapping[str, Sequence[str]] | None = None,
) -> list[Lesson]:
    """The few of `candidates` that fit a prompt with the terms `wanted`, best first.

    `frequent` is what `frequent_words` found in the owner's prompts, and `phrases` has each lesson's
    `evidence_phrases` by its id.
    """
    prompt = _Prompt(wanted, frequent)
    said = phrases or {}
    scored = [(score, each) for each in candidates if (score := _score(each, said.get(each.id, ()), prompt))]
    scored.sort(key=lambda pair: -pair[0])
    return [lesson for score, lesson in scored[:_MAX_MATCHES] if 2 * score >= scored[0][0]]


def bearing(candidates: Sequence[Memory], wanted: Sequence[str]) -> list[Memory]:
    """The few memories that fit a prompt, best first. Each shares two uncommon words, or an identifier."""
    prompt = _Prompt(wanted)
    scored = [
        (sum(map(_weight, _shared(_topic_words(each.text, prompt), prompt.terms))), each)
        for each in candidates
    ]
    scored.sort(key=lambda pair: -pair[0])
    threshold = max(1.6 + len(prompt.main_terms) / 15, scored[0][0] / 2) if scored else 0
    return [memory for score, memory in scored[:_MAX_MATCHES] if score >= threshold]


def _score(lesson: Lesson, said: Sequence[str], prompt: _Prompt) -> float:
    """How well the lesson matches the prompt, or 0 if not well enough to show."""
    length, weight = prompt.length, prompt.weight
    trigger_words = _topic_words(lesson.trigger, prompt)
    trigger = {word[0] for word in trigger_words}
    in_trigger = _shared(trigger_words, prompt.terms)
    shared = in_trigger | _shared([*trigger_words, *_topic_words(lesson.advice, prompt)], prompt.terms)
    score = sum(weight(term) * (1.5 if term in in_trigger else 1) for term in without_parts(shared))
    phrase = _phrase_weight(lesson, said, prompt) if length <= _SHORT_PROMPT_TERMS else 0.0
    # The more a prompt says, the more it shares with anything by chance.
    phrase_is_enough = phrase and (length <= _FEW_TERMS or score + phrase >= 1 + length / 6)
    if phrase_is_enough or score >= 2 + length / 6:
        return score + phrase
    has_its_names = all(term in in_trigger for term in trigger if "_" in term)
    shares_most_words = has_its_names and len(in_trigger) > 1 and 2 * len(in_trigger) > len(trigger)
    # A root alone is too little: `important` has that of `import`.
    same_weight = sum(map(weight, trigger & prompt.main_terms))
    shares_main_word = same_weight >= 1 and same_weight >= 0.7 * sum(map(_weight, trigger))
    fits = (shares_most_words and length <= 2 * len(in_trigger)) or (
        shares_main_word and length <= _VERY_SHORT_PROMPT_TERMS
    )
    return score if fits else 0.0


def _phrase_weight(lesson: Lesson, said: Sequence[str], prompt: _Prompt) -> float:
    """The weight of the best of the lesson's cues and evidence phrases in the prompt, or 0.

    A cue needs one uncommon word. Nobody chose a phrase of the evidence, so it needs two.
    """
    known = json.loads(lesson.signature) if '"cues"' in lesson.signature else {}
    cues = [_cue_weight(str(cue), prompt) for cue in known.get("cues") or ()]
    phrases = [sum(map(_weight, phrase)) for phrase in map(str.split, said) if prompt.has_phrase(phrase)]
    return max([0.0, *(each for each in cues if each >= 1), *(each for each in phrases if each >= 2)])


def _cue_weight(cue: str, prompt: _Prompt) -> float:
    """The cue's weight if the prompt holds it. One word counts only where the prompt has few others."""
    if prompt.length > _FEW_TERMS and cue.isascii() and cue.isalpha():
        return 0.0
    phrase = without_parts([word[0] for word in _topic_words(cue, prompt)])
    if not prompt.has_phrase(phrase):
        return 0.0
    if len(phrase) > 1:
        return sum(map(_weight, phrase))
    return prompt.weight(phrase[0]) if prompt.length <= _FEW_TERMS else 0.0


def _shared(found: Sequence[Word], asked: frozenset[str]) -> set[str]:
    """The main terms of the words that the prompt has in some form. Forms of one word count once."""
    shared, counted = set[str](), set[str]()
    for word in found:
        if word[0] in asked or (not asked.isdisjoint(word) and counted.isdisjoint(word)):
            shared.add(word[0])
            counted.update(word)
    return shared


def _topic_words(text: str, prompt: _Prompt) -> list[Word]:
    """The words of a text. A path counts only whole, as a project uses its folders' names everywhere."""
    pieces = text.split()
    paths = [piece for piece in pieces if "/" in piece]
    names = [*paths, *(path.rpartition("/")[2] for path in paths)]
    wholes = [word for word in words(" ".join(names), english_only=True) if "_" in word[0]]
    return wholes + words(
        " ".join(piece for piece in pieces if "/" not in piece), english_only=prompt.english_only
    )


def _weight(term: str) -> float:
    """How much a shared term counts: most for an identifier, least for grammar and common words."""
    if is_bigram(term):
        grammar = any(each in _PARTICLES or "\u3040" <= each <= "\u309f" for each in term)
        return _GRAMMAR_WEIGHT if grammar else 1.0
    if is_piece_of_unspaced_text(term):
        return 0.5
    if "_" in term:
        return 2.0
    return 0.3 if term in _COMMON or term.isdigit() else 1.0
