"""Judges whether an order was meant to outlive its task."""

import re

from ._directives import Directive
from ._markers import ENGLISH
from ._terms import ALTERNATIVE_TERMS, CRAFT_TERMS, terms, terms_of_words
from ._vocabulary import FUNCTION_WORDS, STEERING_VERBS, WORK_VERBS, WORKINGS
from ._wording import gist

RULE = 0.4
"""From here up, one statement is enough to offer."""
_EXPLICIT = 0.8
_IMPLIED = 0.6

_EVERY_TIME = re.compile(
    r"\b(?:before|after|when|whenever) (?:you (?:commit|push|merge|deploy|release|rebase)"
    r"|committing|pushing|merging|deploying|releasing)\b"
    r"|\b(?:for|in|on|with|before|after) (?:every|each) (?:change|commit|push|pr|pull request|release)\b"
)
_PERMISSION = re.compile(r"\b(?:unless|until) i (?:ask|say|tell)|\bwithout (?:asking|my|permission)")
_PARTICULAR = re.compile(r"\b[a-z]+[A-Z]\w|[a-z]_[a-z]+\b(?<!_case)|\w\(\w?\)|\"| '|\w=\w|\b\d")
_BEHAVES = re.compile(r"\b(?:must|should)(?: (?:always|never|not|only|also|still))*+ (\w+)")
# "Must be stored in cents" leaves the doing to the agent; with most other verbs the subject itself acts.
_MAKING = WORK_VERBS | {"be", "go", "live", "follow", "call", "depend", "extend", "inherit"}
_WORK_TERMS = CRAFT_TERMS | terms_of_words(WORKINGS)


def lasting(directive: Directive) -> float:
    """How surely the order is a rule: 0 if it may be meant for one task, otherwise above `RULE`."""
    if directive.mood == "marked":
        return _EXPLICIT
    if directive.mood == "unparsed":
        return _IMPLIED if directive.negative and _chooses_a_tool(directive.words) else 0.0
    if directive.mood in ("manner", "question") or ENGLISH.has("passing", directive.clause):
        return 0.0
    core = gist(directive.words)
    if _is_explicit(directive, core):
        return _EXPLICIT
    return _IMPLIED if _is_implied(directive, core) else 0.0


def particular(words: str) -> bool:
    """Whether it names an identifier, a number or a literal, as an order about one task does."""
    return _PARTICULAR.search(re.sub(r"`[^` ]* [^`]*`|camelCase", "", words)) is not None


def _is_explicit(directive: Directive, core: str) -> bool:
    """Whether the owner said "always" or "from now on" of this order, and not of the product."""
    clause = directive.clause
    opening = clause[: len(clause) - len(directive.words) + len("always ")]
    if ENGLISH.has("lasting", opening) or ENGLISH.has("lasting", core.lower()):
        return bool(terms(core))
    if directive.mood == "statement":
        return ENGLISH.has("always", clause) and not _describes_the_product(core)
    # "Can we always show the date?" and "if the list is empty, always return null" specify a feature.
    wish = clause.rstrip().endswith("?") and directive.mood == "order"
    one_case = directive.condition.lower().startswith("if") and not directive.condition.lower().startswith(
        "if you"
    )
    return ENGLISH.has("always", opening) and not wish and not one_case and bool(terms(core))


def _is_implied(directive: Directive, core: str) -> bool:
    """Whether an order with no marker can only be a rule: a custom, or a ban on a kind of work."""
    if len(terms(core)) < 2 or particular(core) or directive.verb in STEERING_VERBS:
        return False
    asks = directive.clause.rstrip().endswith("?") and directive.mood != "habit"
    continues_a_request = directive.clause.startswith((", ", " and "))
    if asks or continues_a_request:
        return False
    whole = f"{directive.condition} {core}".lower()
    if _EVERY_TIME.search(whole) or (directive.negative and _PERMISSION.search(whole)):
        return True
    if directive.condition:
        return False
    craft = not CRAFT_TERMS.isdisjoint(terms(core))
    if directive.mood == "statement":
        return craft and core.lower().startswith("no ")
    if directive.mood in ("custom", "habit") or directive.verb == "prefer":
        return craft or _generic(core)
    return directive.negative and craft and _generic(core)


def _chooses_a_tool(words: str) -> bool:
    return any(len(group & terms(words)) > 1 for group in ALTERNATIVE_TERMS)


def _describes_the_product(statement: str) -> bool:
    """Whether "X must Y" says how the program behaves, and nothing of how it is made."""
    behaves = _BEHAVES.search(statement.lower())
    return behaves is not None and behaves[1] not in _MAKING and _WORK_TERMS.isdisjoint(terms(statement))


def _generic(core: str) -> bool:
    """Whether the object is a kind of thing ("generated files") and not one thing ("the file")."""
    words = [word.strip("_*") for word in core.lower().split()[1:5]]
    if words[:1] in (["to"], ["into"], ["on"], ["in"]):
        words = words[1:]
    if not words or words[0] in FUNCTION_WORDS:
        return False
    plural = any(word.endswith(("s", "/")) and word not in FUNCTION_WORDS for word in words[:3])
    return (
        plural
        or any(terms(words[0]) & group for group in ALTERNATIVE_TERMS)
        or words[0] in ("main", "master")
    )
