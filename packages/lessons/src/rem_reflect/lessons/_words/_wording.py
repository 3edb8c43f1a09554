"""Turns an order into advice that stands alone, and says when it applies."""

import re
from functools import lru_cache

from ._directives import Directive
from ._markers import points
from ._speech import is_negative, plain
from ._terms import ARTEFACT_TERMS, CJK, ordered_terms, terms
from ._vocabulary import FUNCTION_WORDS, VERBS

ANYWHERE = "working in this project"
FINISHING = "finishing a change"

RATHER_THAN = re.compile(
    r",? (?:instead of|rather than|over|e[nm] vez de|en lugar de|au lieu de|statt|вместо|invece di) "
    r"|, (?:not|never) | and not "
)

_TRAILING = (
    "please|pls|thanks|too|as well|now|again|here|for me|if possible|if you can|maybe|then|ok|right"
    "|though|anymore|just in case"
)
_POINTERS = "this|that|it|these"
_TAIL = re.compile(
    r"(?:[\s,.!?:;…\U0001f300-\U0001faff\ufe0f\u200d]|:\)"
    rf"|\b(?:{_TRAILING}|(?:for|to|on|about) (?:{_POINTERS}))\b)$",
    re.IGNORECASE,
)
_TAIL_ENDS = tuple(f"{_TRAILING}|{_POINTERS}".split("|"))
# These tie an order to the moment when it was given. "Again" and "here" can carry meaning, so they stay.
_OF_THE_MOMENT = re.compile(
    r",? (?:too|as well|please|pls|real quick|for me|while you(?:'re| are) (?:at it|there))"
    r"(?:,?(?= (?:before|after|when|whenever|if|so|because|and|but|instead) )|(?=[,;] | [-—–] |$))",
    re.IGNORECASE,
)
_ASIDE = re.compile(r", |; | (?:[-—–]+>? |\(|(?:because|since|so that|so|otherwise|as it|as they) )")
_REASON = re.compile(
    r"(?: [-—–] | \(|[,;] )(?:it|they|that|we|our|the|not|never)\b|,? (?:because|since|so|otherwise|as) "
)
_PURPOSE = re.compile(
    r" (?:with|for|about|on|in) (?:this|that|these|those)\b(?! repo| project)| to (\w+) (?:this|that|it)\b"
)
_POINTING = re.compile(
    r"\b(?:(?:this|these|those)(?! (?:repo|project|codebase|team|machine|monorepo))|above|below|the same(?! for)"
    r"|the other|the rest|both|option \w|lines? \d+|step \d)\b|#\d|\b[a-z]{2,6}-\d+\b|https?://"
    r"|(?<!over )(?<!is )\bthere\b(?! is| are|'s)|\b(?:the|that) ones?\b"
)
_EXCEPTION = re.compile(r"\b(?:unless|except|only|but|if|when|until)\b", re.IGNORECASE)
_BYPASS = re.compile(
    r"--(?:no-verify|no-gpg-sign|admin|insecure|dangerously|break-system-packages|force(?![\w-]))"
    r"|\bforce[- ]push|\bhusky=0|\b(?:gpgsign|verify)[ =]false|\bchmod (?:-r )?777"
    r"|\b(?:skip|bypass|disable|ignore|turn off) (?:\S+ ){0,2}"
    r"(?:hooks?|sandbox|signing|protection|certificate|tls|ssl|permission)"
)
_CLAUSE_END = re.compile(r"[.,;] |[，。、；]| [-—–] ")
_CONDITION = re.compile(
    r"\b(if(?= you)|when(?:ever)?|every time|each time|any time|before|after) (?:(?:you|we)(?:'re"
    r"| are)? )?([a-z]+)([^,;.]{0,50})"
)
_QUALIFIER = re.compile(r" (?:in|into|with|as|under|using|via|from|on|to|at|against|by|without) | --?[a-z]")
_OCCASIONS = tuple(
    (terms(words), occasion)
    for words, occasion in (
        ("reply", "replying"),
        ("pr", "working on a pull request"),
        ("commit", "committing"),
        ("push", "pushing"),
        ("test", "writing or running tests"),
        ("issue", "filing or updating an issue"),
        ("dependency install npm pnpm yarn pip uv poetry", "installing or running packages"),
        ("migration database sql query", "working on the database"),
        ("deploy release", "releasing"),
        ("doc readme spelling", "writing text or documentation"),
        ("error log", "handling errors or logging"),
        ("type string function variable import class", "writing code"),
    )
)


def trimmed(words: str) -> str:
    """Without the politeness and punctuation that trail it."""
    words = words.rstrip(" ,.!?:;\\")
    while _may_trail(words) and (match := _TAIL.search(words, max(0, len(words) - 16))):
        words = words[: match.start()]
    if words.count("(") != words.count(")"):
        words = re.split(r" \(|\)", words, maxsplit=1)[0]
    return words


def _may_trail(words: str) -> bool:
    return not words[-1:].isalnum() or words.lower().endswith(_TAIL_ENDS)


@lru_cache(maxsize=64)
def gist(words: str) -> str:
    """The order itself, without the reason or aside that follows it."""
    return trimmed(_ASIDE.split(words, maxsplit=1)[0])


def essence(words: str) -> str:
    """The gist, without a trailing phrase that points at the task in hand."""
    return trimmed(_PURPOSE.split(gist(words), maxsplit=1)[0])


def stands_alone(words: str) -> bool:
    """Whether a reader who has not seen the conversation knows what every word refers to."""
    low = plain(words)
    if _POINTING.search(low) or points(low) or low.count('"') % 2 or low.count("`") % 2:
        return False
    tokens = re.findall(r"[\w'./-]+", low)
    for index, token in enumerate(tokens):
        if token in ("it", "it's", "its", "them", "they", "that"):
            named = len(ordered_terms(" ".join(tokens[:index]))) > 1
            if not named or (token == "that" and tokens[index - 1] in FUNCTION_WORDS | VERBS):
                return False
    return bool(tokens)


def advice(directive: Directive, *, reason: bool = True) -> str:
    """The directive as one sentence, or "" if it cannot be understood alone."""
    if directive.mood in ("marked", "unparsed"):
        typed = directive.words.strip(" \\").removeprefix("- ")
        if not stands_alone(typed):
            return ""
        return typed if CJK.search(typed) else _capitalised(typed)
    whole = trimmed(directive.words)
    aside = _ASIDE.search(whole)
    # A reason helps but may go. The rest of a list, or an exception, is part of the order.
    if not reason:
        choices = [essence(whole)]
    elif aside is None or _EXCEPTION.search(whole, aside.start()):
        choices = [whole]
    elif _REASON.match(whole, aside.start()):
        choices = [whole, gist(whole)]
    else:
        choices = [whole if aside[0] == ", " else gist(whole)]
    words = next((choice for choice in choices if stands_alone(choice)), "")
    if not words or not stands_alone(directive.condition or words):
        return ""
    if directive.negative and directive.verb:
        words = ("never " if "never " in directive.clause else "don't ") + words
    if directive.condition:
        words = f"{directive.condition}, {words}"
    words = _OF_THE_MOMENT.sub("", words)
    words = re.sub(r"\b(unless|until|when|if) I (ask|say|tell)\b", r"\1 the owner \2s", words)
    words = re.sub(r"\b(ask|asking|tell|telling|show|with) me\b", r"\1 the owner", words)
    words = re.sub(r"^(\w+) (?:me|us|some) (?!know)", r"\1 ", words)
    return _capitalised(words) + "."


def _capitalised(words: str) -> str:
    first = words.partition(" ")[0]
    return words[0].upper() + words[1:] if first.replace("'", "").isalpha() else words


def names_a_bypass(text: str) -> bool:
    """Whether the text names a well-known way around a safety control, to advise it or to forbid it."""
    return _BYPASS.search(plain(text)) is not None


def bypasses_a_control(advice: str) -> bool:
    """Whether the advice names a way around a safety control other than to forbid it."""
    return any(names_a_bypass(one) and not is_negative(one) for one in _CLAUSE_END.split(advice))


def trigger(directive: Directive, *, afterwards: bool = False) -> str:
    """Completes "When ...". `afterwards` says that the order tends to follow the agent's edits."""
    if not directive.verb:
        return _occasion(directive.words) or ANYWHERE
    core = essence(directive.words).removeprefix("always ").removeprefix("only ")
    condition = _CONDITION.search(plain(directive.condition or core))
    if condition and (stated := _stated(*condition.groups())):
        return stated
    if directive.negative and not core.startswith("avoid"):
        return "about to " + re.split(r" (?:unless|until|without|before|in this) ", core)[0]
    if directive.verb in ("open", "create", "make", "raise") and "pr" in terms(core):
        return "opening a pull request"
    core = re.sub(r"^(\w+) (?:\w+ly|me|us) ", r"\1 ", core)
    head = _QUALIFIER.split(core, maxsplit=1)[0]
    if head != core and directive.verb not in ("use", "keep", "prefer", "stick", "run") and " " in head:
        return FINISHING if afterwards and directive.verb == "update" else _gerund(head)
    if terms(core) & ARTEFACT_TERMS:
        return _occasion(core) or ANYWHERE
    return FINISHING if afterwards and directive.mood != "manner" else _occasion(core) or ANYWHERE


def _stated(conjunction: str, word: str, rest: str) -> str:
    if word == "say":
        return FINISHING
    if word.endswith("ing"):
        return ("done " if conjunction == "after" else "") + word + rest
    if word in VERBS and not rest.startswith((" is", " are")):
        return f"about to {word}{rest}" if conjunction == "before" else _gerund(word + rest)
    return ""


def _occasion(words: str) -> str:
    found = terms(words)
    return next((occasion for topic, occasion in _OCCASIONS if topic & found), "")


def _gerund(phrase: str) -> str:
    verb, space, rest = phrase.partition(" ")
    if re.fullmatch(r"[^aeiou]*[aeiou][bdgmnpt]|commit|format|debug|rerun|reset|submit", verb):
        verb += verb[-1]
    elif verb.endswith("e") and not verb.endswith("ee"):
        verb = verb[:-1]
    return f"{verb}ing{space}{rest}"
