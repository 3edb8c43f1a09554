"""Judges whether an order was meant to outlive its task."""

import re

from ._directives import Directive
from ._terms import CJK, CRAFT_TERMS, terms, terms_of_words
from ._vocabulary import FUNCTION_WORDS, STEERING_VERBS, WORK_VERBS, WORKINGS
from ._wording import gist

RULE = 0.4
"""From here up, one statement is enough to offer."""

_DECLARED = re.compile(
    r"\b(?:from now on|going forward|(?:^in (?:the )?future|in (?:the )?future,)|next time|as a rule"
    r"|(?:rule|convention|policy) (?:here )?is|(?:every|each|any) time you|whenever you"
    r"|(?:wherever|whenever|where) (?:we can|you can|possible)|this (?:repo|project|codebase) uses"
    r"|in this (?:repo|repository|project|codebase|team)|told you|how many times|(?:not|don'?t) ever"
    r"|rule:)(?!\w)"
)
# "Every time" also opens a bug report, so it needs an obligation after it.
_DECLARED_CJK = re.compile(
    "以后|今后|永远|始终|一律|(?:每次|总是).{0,20}(?:都要|必须|记得|[请要]先)"
    "|[个本]项目[里中]?[只都不]?(?:用|使用|要|禁止)|统一[用使]|我说过"
    "|今後|常に|必ず|絶対|この(?:プロジェクト|リポジトリ)では|禁止|항상|앞으로|절대|반드시"
    "|이 프로젝트(?:에서)?는|금지"
)
_UNIVERSAL = re.compile(r"\b(?:always|never(?! mind))\b")
_PASSING = re.compile(
    r"\b(?:for now|for the moment|this time|today|yet|at this point|temporarily|meantime|as it was|now(?! on)"
    r"|(?:in|for|on) this (?:case|one|pr|branch|task|change|commit|file|test|session))\b"
)
_PASSING_CJK = re.compile("这次|暂时|先不|今回|とりあえず|一旦|이번|일단|지금은")
_OCCASION = re.compile(
    r"\b(?:before|after|when|whenever|if(?= you (?:change|add|touch|edit))) "
    r"(?:you |every |each |any |(?!\w*thing)\w+ing\b)|\b(?:unless|until) i\b"
    r"|\bwithout (?:asking|my|checking|permission)"
    r"|\b(?:for|in|on|with) (?:every|each|all new|any new) (?!to |of )"
)
_REASON = re.compile(r"(?: [-—–] |[,;] )(?:it|they|that|we|our|the|i|so)\b|\b(?:because|otherwise)\b")
_CONTRAST = re.compile(r"\b(?:instead|rather than)\b|, not | over ")
_PARTICULAR = re.compile(r"\b[a-z]+[A-Z]\w|[a-z]_[a-z]+\b(?<!_case)|\w\(\w?\)|\"| '|\w=\w|\b\d")
# A cheap first look: a plain order that is declared, universal or tied to an occasion holds one of these.
_HINT = re.compile(
    "always|ever|now on|forward|future|time|rule|convention|policy|whe|in this|told|before|after|if you"
    "|unless|until|without|each|new "
)
_BEHAVES = re.compile(r"\b(?:must|should)(?: (?:always|never|not|only|also|still))*+ (\w+)")
# "Must be stored in cents" leaves the doing to the agent; with most other verbs the subject itself acts.
_MAKING = WORK_VERBS | {"be", "go", "live", "follow", "call", "depend", "extend", "inherit"}
_WORK_TERMS = CRAFT_TERMS | terms_of_words(WORKINGS)
_MOODS = {"custom": 0.25, "habit": 0.3, "norm": 0.1, "reminder": 0.1, "statement": 0.15}


def lasting(directive: Directive, *, correcting: bool) -> float:
    """From 0 to 1. `correcting` says that the prompt objects to what the agent did."""
    clause = directive.clause
    if not clause.isascii() and CJK.search(directive.words):
        return _lasting_cjk(directive, correcting=correcting)
    if (
        directive.mood == "manner"
        or not (_marked(directive) or _HINT.search(clause))
        or _PASSING.search(clause)
    ):
        return 0.0
    core = gist(directive.words)
    declared = _DECLARED.search(clause) is not None
    opening = clause[: len(clause) - len(directive.words) + 7]
    universal = _UNIVERSAL.search(clause if directive.mood == "statement" else opening) is not None
    occasion = _OCCASION.search(f"{directive.condition} {core}".lower()) is not None
    if not (declared or universal or occasion or _marked(directive)):
        return 0.0
    if len(terms(core)) < 2 - (universal or declared):
        return 0.0
    if directive.verb in STEERING_VERBS and not (universal or occasion):
        return 0.0
    if directive.mood == "statement" and not declared and _describes_the_product(core):
        return 0.0
    if declared or universal:
        # "Can we always show the date" specifies the product, not the way of working.
        wish = clause.rstrip().endswith("?") and directive.mood == "order" and not declared
        score = 0.35 if wish else 0.75 + 0.1 * (declared and universal)
    else:
        score = _implied(directive, core, occasion=occasion)
    if directive.condition and not occasion and not declared:
        score -= 0.4
    return min(score + 0.1 * correcting - 0.3 * particular(core), 0.92)


def particular(words: str) -> bool:
    """Whether it names an identifier, a number or a literal, as an order about one task does."""
    return _PARTICULAR.search(re.sub(r"`[^` ]* [^`]*`|camelCase", "", words)) is not None


def _lasting_cjk(directive: Directive, *, correcting: bool) -> float:
    if _PASSING_CJK.search(directive.clause):
        return 0.0
    if _DECLARED_CJK.search(directive.clause):
        return 0.7 + 0.1 * correcting
    return 0.55 if directive.negative and terms(directive.words) & CRAFT_TERMS else 0.0


def _describes_the_product(statement: str) -> bool:
    """Whether "X must Y" says how the program behaves, and nothing of how it is made."""
    behaves = _BEHAVES.search(statement.lower())
    return behaves is not None and behaves[1] not in _MAKING and _WORK_TERMS.isdisjoint(terms(statement))


def _marked(directive: Directive) -> bool:
    preference = directive.verb in ("prefer", "keep", "avoid", "use")
    return preference or directive.negative or directive.mood != "order"


def _implied(directive: Directive, core: str, *, occasion: bool) -> float:
    """A rule with no "always" shows in several weaker signs together."""
    craft = not CRAFT_TERMS.isdisjoint(terms(core))
    generic = directive.mood == "statement" or _generic(core)
    if directive.verb == "use" and directive.mood == "order":
        # "Use icons instead of labels" settles one screen; a choice of tool or style holds everywhere.
        generic = core.startswith("use our ") or (craft and generic)
    standing = directive.verb == "prefer" or (directive.verb == "keep" and generic)
    return (
        max(_MOODS.get(directive.mood, 0.0), 0.13 * standing + 0.12 * (directive.verb == "prefer"))
        + 0.07 * (directive.negative or directive.verb == "avoid")
        + 0.2 * generic
        + 0.35 * occasion
        + 0.12 * bool(_CONTRAST.search(directive.clause))
        + 0.12 * (craft or directive.verb in WORK_VERBS)
        + 0.12 * bool(_REASON.search(directive.clause))
    )


def _generic(core: str) -> bool:
    """Whether the object is a kind of thing ("generated files") and not one thing ("the file")."""
    words = core.lower().split()[1:5]
    if words[:1] in (["to"], ["into"], ["on"], ["in"]):
        words = words[1:]
    if words[:1] in (["each"], ["every"], ["our"]):
        return True
    if not words or words[0] in FUNCTION_WORDS:
        return False
    return any(word.endswith(("s", "/")) and word not in FUNCTION_WORDS for word in words) or (
        core.startswith(("use ", "prefer ")) or words[0] in ("main", "master", "production")
    )
