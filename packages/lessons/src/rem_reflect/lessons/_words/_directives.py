"""Reads a sentence as orders: requests, questions and complaints all become an imperative."""

import re
from typing import Literal, TypeAlias

from msgspec import Struct

from ._speech import is_negative, plain
from ._terms import CJK
from ._vocabulary import FUNCTION_WORDS, VERBS

Mood: TypeAlias = Literal["order", "norm", "reminder", "question", "custom", "statement"]


class Directive(Struct, frozen=True, gc=False):
    words: str
    """The imperative without its "don't"; for a statement or CJK text, the clause as typed."""
    verb: str
    negative: bool
    mood: Mood
    clause: str
    """The part of the sentence that it came from, in lower case."""
    condition: str = ""
    """A leading "when ..." or "before ..."."""


_FILLER = re.compile(
    r"(?:[\s,.:;!*•(>-]|\d{1,2}[.)]|[a-d]\)|(?:that's wrong|one more thing|by the way|for the record"
    r"|from now on|going forward|in (?:the )?future|next time|as a rule|in general|in this (?:repo|project"
    r"|codebase)|i think|i guess|i feel(?: like)?|ok(?:ay)?|yes|yeah|yep|no(?=[,.!])|nope|oh|ah|hmm+|ugh|and"
    r"|but|also|so|then|now|please|pls|just|maybe|actually|great|cool|nice|thanks|btw|again|hey|wait(?=,)"
    r"|stop(?=[,.!])|(?:remember|reminder|note|important|rule)(?=[,:])|fyi|here(?= we)|sorry|looks good)\b)*"
)
_SOFTENER = re.compile(
    r"(?:(?:please|also|just|maybe|really|now|then|first|still|actually|probably|ever|be) )*"
)
_FORMS: tuple[tuple[str, Mood, bool], ...] = (
    (r"(?:don'?t|do not|never) forget to|remember to|you (?:forgot|need to remember) to", "reminder", False),
    (r"i(?:'ve| have)? (?:already )?(?:told|asked) you (?:before |already )?to|i said(?: to)?", "reminder", False),
    (r"i(?:'ve| have)? (?:already )?(?:told|asked) you(?: before| already)?(?: not to|[,:])", "reminder", True),
    (r"how many times (?:do i have to|must i|have i) \w+(?: you)?(?: to|[,:])?", "reminder", False),
    (r"(?:why do )?you (?:keep|always)(?= \w+ing)|why do you always|stop(?= \w+ing)|quit", "reminder", True),
    (r"(?:did|have) you|why (?:didn'?t|haven'?t) you|you (?:didn'?t|did not|haven'?t)", "reminder", False),
    (r"(?:make sure|be sure|ensure)(?: to|(?: that)? (?:you|we))", "norm", False),
    (r"(?:we|you) (?:shouldn'?t|mustn'?t)|it (?:doesn'?t|does not) make sense to", "norm", True),
    (r"(?:we|you) (?:should|must|need to|have to|ought to)|(?:the|our) (?:\w+ )?(?:rule|convention|policy"
     r"|directive|principle)(?: here)? is(?= to| not)(?: to)?", "norm", False),
    (r"(?:can|could|would|will) (?:you|we|u)|let'?s|let us|go ahead and", "order", False),
    (r"i(?:'d| would)? (?:want|like|need|prefer) (?:you|us) to|i(?:'d| would) (?:rather|prefer) (?:you|we)", "order", False),
    (r"i (?:don'?t|do not|never) want (?:you |us )?to", "norm", True),
    (r"why (?:aren'?t|don'?t|can'?t) (?:we|you)|why (?:are (?:we|you) )?not|(?:shouldn'?t|can'?t) (?:we|you)", "question", False),
    (r"why (?:are|did|would) you", "question", True),
    (r"we(?= (?:always|never|only|don'?t|do not|use|prefer)\b)|i(?= (?:always )?prefer\b)", "custom", False),
)  # fmt: skip
_FORM = re.compile("(?:" + "|".join(f"({pattern})" for pattern, _, _ in _FORMS) + ") ")
_NEGATION = re.compile(r"(?:don'?t|do not|never(?! mind)|not(?: to)?|stop(?= \w+ing))(?:,? ever)? ")
_ADVERB = re.compile(r"(?:(?:always|only) )*")
_VERB = re.compile(r"([a-z][a-z-]+)(?: (\S+)|\W*$)")
_DETERMINERS = frozenset({"the", "a", "an", "all", "every", "each", "your", "our", "any"})
_NOT_AN_OBJECT = frozenset(
    "is are was were has have had isn't aren't doesn't does will would should must can seems looks fails "
    "failed failing works of still".split()
)
_STATEMENT = re.compile(
    r"(?!(?:it|this|that|they|there|i|what|why|how|which|where|if)\b)(?:\S+ ){1,6}?"
    r"(?:must|should(?= always| never)|always (?:go|goes|live|lives|needs?)|belongs? in)\b"
)
_CONDITION = re.compile(
    r"((?:when(?:ever)?|before|after|every time|each time|any time|for (?:all|every|any)) [^,]{3,70}), "
)
_BOUNDARY = re.compile(r"[,;:] | [-—–]+>? | (?=(?:and|but|then) )| \(")

_CJK_FILLER = re.compile(
    r"(?:不对|不是|错了|违反约定了|另外|还有|好的|違います|違う|いや|あと|그게 아니라|아니요|아니|그리고|[，、,。\s])*"
)
_CJK_ORDER = re.compile(
    "请|必须|记得|一律|一定要|应该|都要|统一|总是|始终|以后|每次|别忘|项目[里中]?[只都]?(?:用|使用)|ください|下さい|して[。ね]?$|こと。?$"
    "|必ず|常に|使って|ましょう|줘|주세요|세요|해라|해야|항상|반드시|앞으로"
)


def directives(sentence: str) -> list[Directive]:
    """The orders in a sentence. A part that gives none stays with the order before it."""
    if not sentence.isascii() and CJK.search(sentence):
        return _cjk_directives(sentence)
    low = plain(sentence)
    start = _skip(_FILLER, low, 0)
    condition = _CONDITION.match(low, start)
    opening = condition.end() if condition else start
    cuts = [(0, opening), *(match.span() for match in _BOUNDARY.finditer(low, opening))]
    heads = [(cut, begin, head) for cut, begin in cuts if (head := _head(low, begin, first=not cut))]
    found: list[Directive] = []
    for index, (cut, _, (position, verb, negative, mood)) in enumerate(heads):
        end = heads[index + 1][0] if index + 1 < len(heads) else len(low)
        if position >= end:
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


def _skip(pattern: re.Pattern[str], text: str, position: int) -> int:
    match = pattern.match(text, position)
    return match.end() if match else position


def _head(low: str, start: int, *, first: bool) -> tuple[int, str, bool, Mood] | None:
    """Where the imperative starts, with its verb, polarity and mood."""
    start = position = _skip(_FILLER, low, start)
    mood: Mood = "order"
    negative = False
    if form := _FORM.match(low, position):
        _, mood, negative = _FORMS[(form.lastindex or 1) - 1]
        negative = negative and not form[0].endswith((", ", ": "))
        position = _skip(_SOFTENER, low, form.end())
    negation = _NEGATION.match(low, position)
    if negation and (form or not negation[0].startswith("not")):
        negative, position = True, _skip(_SOFTENER, low, negation.end())
    after_adverbs = _skip(_ADVERB, low, position)
    if match := _VERB.match(low, after_adverbs):
        announced = after_adverbs > start
        verb = _base_form(match[1]) if form else match[1]
        if _is_verb(verb, match[2] or "", announced=announced, first=first):
            return position, verb, negative, mood
    if not form and _STATEMENT.match(low, start) and not low.endswith("?"):
        return start, "", is_negative(low[start:]), "statement"
    return None


def _is_verb(word: str, following: str, *, announced: bool, first: bool) -> bool:
    if following in _NOT_AN_OBJECT or following in ("we", "you", "i"):
        return False
    if word in VERBS:
        return announced or first or bool(following)
    if word in FUNCTION_WORDS or word in ("know", "worry", "understand", "care", "mean", "bother"):
        return False
    inflected = word.endswith(("ed", "ing", "ly")) or (word.endswith("s") and not word.endswith("ss"))
    return not inflected and (announced or following in _DETERMINERS)


def _base_form(word: str) -> str:
    for ending in ("ing", "ed"):
        if word.endswith(ending) and word not in VERBS:
            stem = word[: -len(ending)]
            return next((form for form in (stem, stem + "e", stem[:-1]) if form in VERBS), word)
    return word


def _imperative(words: str, verb: str) -> str:
    if not verb:
        return words
    position = _skip(_ADVERB, plain(words), 0)
    _, space, rest = words[position:].partition(" ")
    return words[:position].lower() + verb + space + rest


def _cjk_directives(sentence: str) -> list[Directive]:
    words = sentence[_skip(_CJK_FILLER, sentence, 0) :]
    negative = is_negative(words)
    if words.endswith(("?", "？")) or not (negative or _CJK_ORDER.search(words)):
        return []
    return [Directive(words, "", negative, "order", plain(sentence))]
