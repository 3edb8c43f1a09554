"""Reads a sentence as orders: requests, questions and complaints all become an imperative."""

import re
from typing import Literal, TypeAlias

from msgspec import Struct

from . import _markers
from ._speech import is_negative, plain
from ._terms import CJK
from ._vocabulary import FUNCTION_WORDS, PREDICATES, VERBS

Mood: TypeAlias = Literal[
    "order", "norm", "reminder", "habit", "question", "custom", "statement", "manner", "marked", "unparsed"
]
"""The last two are for languages other than English: with a marker of a rule, and without."""


class Directive(Struct, frozen=True, gc=False):
    words: str
    """The imperative without its "don't"; for a statement or another language, the clause as typed."""
    verb: str
    negative: bool
    mood: Mood
    clause: str
    """The part of the sentence that it came from, in lower case."""
    condition: str = ""
    """A leading "when ..." or "before ..."."""


_FILLER = re.compile(
    r"(?:[\s,.:;!*•>-]|\d{1,2}[.)]|[a-d]\)|(?:that's wrong|one more thing|by the way|for the record"
    r"|from now on|going forward|in (?:the )?future|next time|as a rule|in general|in this (?:repo|project"
    r"|codebase)|i think|i guess|i feel(?: like)?|ok(?:ay)?|yes|yeah|yep|no(?=[,.!])|nope|oh|ah|hmm+|ugh|and"
    r"|but|also|so|then|now|please|pls|just|maybe|actually|great|cool|nice|thanks|btw|again|hey|wait(?=,)"
    r"|stop(?=[,.!])|(?:remember|reminder|note|important|rule)(?=[,:])|fyi|never mind|double(?= check)"
    r"|here(?= we)|sorry|looks good)\b)*"
)
_SOFTENER = re.compile(
    r"(?:(?:please|also|just|maybe|really|now|then|first|still|actually|probably|ever|be|double) )*"
)
_FORMS: tuple[tuple[str, Mood, bool], ...] = (
    (r"(?:don'?t|do not|never) forget to|remember to|you (?:forgot|need to remember) to", "reminder", False),
    (r"i(?:'ve| have)? (?:already )?(?:told|asked) you (?:before |already )?to", "reminder", False),
    (r"i(?:'ve| have)? (?:already )?(?:told|asked) you(?: before| already)? not to", "reminder", True),
    (r"i(?:'ve| have)? (?:already )?told you(?: before| already)?[,:]|i said(?: to)?", "reminder", False),
    (r"how many times (?:do i have to|must i|have i) \w+(?: you)?(?: to|[,:])?", "reminder", False),
    (r"(?:why do )?you (?:keep|always)(?= \w+ing)|why do you always|(?:stop|quit)(?= \w+ing)", "habit", True),
    (r"i (?:hate|don'?t like)(?: it)? when you", "habit", True),
    (r"(?:did|have) you|why (?:didn'?t|haven'?t) you|you (?:didn'?t|did not|haven'?t)", "reminder", False),
    (r"(?:make sure|be sure|ensure)(?: to|(?: that)? (?:you|we))", "norm", False),
    (r"(?:we|you) (?:shouldn'?t|mustn'?t)|it (?:doesn'?t|does not) make sense to", "norm", True),
    (r"(?:we|you) (?:should|must|need to|have to|ought to)", "norm", False),
    (r"(?:the|our) (?:\w+ )?(?:rule|convention|policy)(?: here)? is(?= to| not)(?: to)?", "norm", False),
    (r"(?:can|could|would|will) (?:you|we|u)|let'?s|let us|go (?:ahead|back) and", "order", False),
    (r"i(?:'d| would)? (?:want|like|need|prefer) (?:you|us) to", "order", False),
    (r"i(?:'d| would) (?:rather|prefer) (?:you|we)", "norm", False),
    (r"(?:i|we) (?:don'?t|do not|never) want (?:you |us )?to", "norm", True),
    (r"why (?:aren'?t|don'?t|can'?t) (?:we|you)|why (?:are (?:we|you) )?not|can'?t we", "question", False),
    (r"shouldn'?t (?:we|you)", "norm", False),
    (r"why (?:are|did|would) you", "question", True),
    (
        r"we(?= (?:always|never|only|use|prefer|(?:don'?t|do not) (?:ever|use|allow|commit)) )",
        "custom",
        False,
    ),
    (r"i(?= (?:always )?prefer )|(?:this|the|our) (?:repo|project|codebase|team)(?= uses )", "custom", False),
)
_FORM = re.compile("(?:" + "|".join(f"({pattern})" for pattern, _, _ in _FORMS) + ") ")
_NEGATION = re.compile(r"(?:don'?t|do not|never(?! mind)|not(?: to)?|stop(?= \w+ing))(?:,? ever)? ")
_VERB = re.compile(r"([a-z][a-z-]+)(?: (\S+)|\W*$)")
_DETERMINERS = frozenset({"the", "a", "an", "all", "every", "each", "your", "our", "any"})
# The subject is a kind of thing: "the dialog must close" describes the product.
_STATEMENT = re.compile(
    r"(?!(?:it|this|that|these|those|they|there|i|we|you|the|an?|what|why|how|which|where|if|when)\b)"
    r"(?:(?:[\w/.`-]+ ){1,4}?(?:must|should (?:always|never))|(?:[\w-]+ ){0,3}?[\w-]+[^\Ws]s (?:should"
    r"|(?:always )?"
    r"(?:go|live|belong) (?:in|under|next)))\b|no (?:more )?(?:[\w-]+ ){0,2}?[\w-]+[^\Ws]s(?: in \w| please"
    r"|, please)"
)
_STATEMENT_CUE = re.compile(r" (?:must|should|(?:go|live|belong) )")
_DECREE = re.compile(r"(?:the|our) (?:rule|convention|policy)(?: here)? is:? (?=\w)")
_CONDITION = re.compile(
    r"((?:if|when(?:ever)?|before|after|every time|each time|any time|for (?:all|every|any)) [^,]{3,70}), "
)
_BOUNDARY = re.compile(r", |; |: | (?:[-—–]+>? |(?=(?:and|but|then|so) )|\()")

_MANNER = re.compile(r" (using|with|via|behind|without) (.{3,60})")


def directives(sentence: str) -> list[Directive]:
    """The orders in a sentence. A part that gives none stays with the order before it."""
    low = plain(sentence)
    if reading := _markers.read(low):
        words = sentence[reading.start :]
        return [Directive(words, "", is_negative(words), "marked" if reading.rule else "unparsed", low)]
    if not sentence.isascii() and CJK.search(sentence):
        return []
    start = _skip(_FILLER, low, 0)
    condition = _CONDITION.match(low, start)
    opening = condition.end() if condition else start
    cuts = [(0, opening), *map(re.Match.span, _BOUNDARY.finditer(low, opening))]
    heads = [(cut, begin, head) for cut, begin in cuts if (head := _head(low, begin, first=not cut))]
    found: list[Directive] = []
    for index, (cut, _, (position, verb, negative, mood)) in enumerate(heads):
        end = heads[index + 1][0] if index + 1 < len(heads) else len(low)
        # With no order before it, "and store it" goes on with a story or a question.
        if position >= end or (not index and cut and mood == "order" and _narrates(low, cut, position)):
            continue
        # In "don't stage and push", the "don't" covers both.
        if found and found[-1].negative and low.startswith(f" and {verb}", cut):
            last = found.pop()
            words, clause = last.words + sentence[cut:end], last.clause + low[cut:end]
            found.append(Directive(words, last.verb, True, last.mood, clause, last.condition))
            continue
        words = _imperative(sentence[position:end], verb)
        when = sentence[condition.start(1) : condition.end(1)] if condition else ""
        found.append(Directive(words, verb, negative, mood, low[cut if found else 0 : end], when))
    return found


def manner(directive: Directive) -> Directive | None:
    """How a request is to be done, as an order of its own: "with --dry-run" is "use --dry-run"."""
    match = None if directive.negative else _MANNER.search(directive.words)
    if match is None:
        return None
    clause = plain(match[0])
    if match[1] != "without":
        return Directive(f"use {match[2]}", "use", False, "manner", clause)
    verb = _base_form(match[2].partition(" ")[0])
    return Directive(_imperative(match[2], verb), verb, True, "manner", clause) if verb in VERBS else None


def _narrates(low: str, cut: int, position: int) -> bool:
    joint = low[cut:position]
    return joint in (" and ", " then ", " and then ", " (") or (low.endswith("?") and joint == ", ")


def _skip(pattern: re.Pattern[str], text: str, position: int) -> int:
    match = pattern.match(text, position)
    return match.end() if match else position


def _after_adverbs(low: str, position: int) -> int:
    while low.startswith(("always ", "only "), position):
        position = low.index(" ", position) + 1
    return position


def _states(low: str, start: int) -> bool:
    cued = low.startswith("no ", start) or _STATEMENT_CUE.search(low, start)
    return bool(cued and _STATEMENT.match(low, start))


def _head(low: str, start: int, *, first: bool) -> tuple[int, str, bool, Mood] | None:
    """Where the imperative starts, with its verb, polarity and mood."""
    start = position = _skip(_FILLER, low, start)
    mood: Mood = "order"
    negative = False
    if form := _FORM.match(low, position):
        _, mood, negative = _FORMS[(form.lastindex or 1) - 1]
        position = _skip(_SOFTENER, low, form.end())
    negation = _NEGATION.match(low, position)
    if negation and (form or not negation[0].startswith("not")):
        negative, position = True, _skip(_SOFTENER, low, negation.end())
    after_adverbs = _after_adverbs(low, position)
    if match := _VERB.match(low, after_adverbs):
        announced = after_adverbs > start
        verb = _base_form(match[1]) if form else match[1]
        subject = not announced and match[2] not in FUNCTION_WORDS and _states(low, start)
        if not subject and _is_verb(verb, match[2] or "", announced=announced, first=first):
            return position, verb, negative, mood
    if decree := _DECREE.match(low, start):
        return decree.end(), "", is_negative(low[decree.end() :]), "statement"
    if not form and _states(low, start) and not low.endswith("?"):
        return start, "", is_negative(low[start:]), "statement"
    return None


def _is_verb(word: str, following: str, *, announced: bool, first: bool) -> bool:
    if following in PREDICATES:
        return False
    if word in VERBS:
        return announced or first or bool(following)
    if word in FUNCTION_WORDS or word in ("know", "worry", "understand", "care", "mean", "bother"):
        return False
    inflected = word.endswith(("ed", "ing", "ly")) or (word.endswith("s") and not word.endswith("ss"))
    return not inflected and (announced or following in _DETERMINERS)


def _base_form(word: str) -> str:
    for ending in ("ing", "ed", "s"):
        if word.endswith(ending) and word not in VERBS:
            stem = word[: -len(ending)]
            return next((form for form in (stem, stem + "e", stem[:-1]) if form in VERBS), word)
    return word


def _imperative(words: str, verb: str) -> str:
    if not verb:
        return words
    position = _after_adverbs(plain(words), 0)
    _, space, rest = words[position:].partition(" ")
    return words[:position].lower() + verb + space + rest
