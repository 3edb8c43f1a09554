"""Judges whether an order was meant to outlive its task."""

import re

from ._directives import Directive
from ._terms import CJK, ordered_terms
from ._vocabulary import FUNCTION_WORDS, STEERING_VERBS
from ._wording import gist

RULE = 0.4
"""From here up, one statement is enough to offer."""

_DECLARED = re.compile(
    r"\b(?:from now on|going forward|in (?:the )?future,|next time|as a rule|(?:rule|convention|policy) (?:here )?is"
    r"|(?:every|each|any) time you|whenever you|(?:wherever|whenever|where) (?:we can|you can|possible)"
    r"|in this (?:repo|repository|project|codebase|team)|told you|how many times|you keep|ever|rule:)(?!\w)"
    r"|以后|今后|永远|总是|始终|一律|每次|这个项目|本项目|统一|约定|我说过|今後|常に|必ず|いつも|毎回|絶対|このプロジェクト|このリポジトリ|禁止"
    r"|항상|앞으로|절대|반드시|매번|이 프로젝트|금지"
)
_UNIVERSAL = re.compile(r"\b(?:always|never)\b")
_PASSING = re.compile(
    r"\b(?:for now|for the moment|right now|this time|today|yet|just now|at this point|anymore in|temporarily"
    r"|(?:in|for|on) this (?:case|one|pr|branch|task|change|commit|file|test|session)|as it was)\b| now\b"
    r"|这次|暂时|先不|今回|とりあえず|一旦|이번|일단|지금은"
)
_OCCASION = re.compile(
    r"\b(?:before|after|when|whenever) (?:you |every |each |any |(?!\w*thing)\w+ing\b)|\b(?:unless|until) i\b"
    r"|\bwithout (?:asking|my|checking|permission)|\b(?:for|in|on|with) (?:every|each|all new|any new) "
)
_REASON = re.compile(r"(?: [-—–] |[,;] )(?:it|they|that|we|our|the)\b|\b(?:because|otherwise)\b")
_CONTRAST = re.compile(r"\b(?:instead|rather than)\b|, not | over ")
_PARTICULAR = re.compile(r"\b[a-z]+[A-Z]\w|[a-z]_[a-z]+\b(?<!_case)|\w\(\)|\"|\b\d+\b")
_WORK_VERBS = frozenset(
    "amend ask branch bump commit deploy edit force force-push format install lint merge mock push rebase "
    "regenerate release rename run squash stash tag test touch use".split()
)


def lasting(directive: Directive, *, correcting: bool) -> float:
    """From 0 to 1. `correcting` says that the prompt objects to what the agent did."""
    clause = directive.clause
    if _PASSING.search(clause):
        return 0.0
    declared = _DECLARED.search(clause) is not None
    if CJK.search(directive.words):
        return 0.7 + 0.1 * correcting if declared else 0.0
    opening = clause[: len(clause) - len(directive.words) + 7]
    universal = _UNIVERSAL.search(clause if directive.mood == "statement" else opening) is not None
    occasion = _OCCASION.search(clause) is not None
    if not (declared or universal or occasion or directive.negative or directive.mood != "order"):
        return 0.0
    core = gist(directive.words)
    if not ordered_terms(core) or (directive.verb in STEERING_VERBS and not (universal or occasion)):
        return 0.0
    if declared or universal:
        # "Can we always show the date" specifies the product, not the way of working.
        wish = clause.rstrip().endswith("?") and directive.mood == "order" and not declared
        score = 0.35 if wish else 0.75 + 0.1 * (declared and universal)
    else:
        score = _implied(directive, core, occasion=occasion)
    score += 0.1 * correcting - 0.3 * bool(_PARTICULAR.search(re.sub(r"`[^`]*`", "", core)))
    return min(score, 0.92)


def _implied(directive: Directive, core: str, *, occasion: bool) -> float:
    """A rule with no "always" shows in several weaker signs together."""
    generic = _generic(core)
    contrast = _CONTRAST.search(directive.clause) is not None
    moods = {"custom": 0.25, "norm": 0.1, "reminder": 0.1, "statement": 0.15}
    return (
        moods.get(directive.mood, 0.0)
        + 0.08 * directive.negative
        + 0.2 * generic
        + 0.35 * occasion
        + 0.12 * contrast
        + 0.12 * (directive.verb in _WORK_VERBS)
        + 0.12 * bool(_REASON.search(directive.clause))
    )


def _generic(core: str) -> bool:
    """Whether the object is a kind of thing ("generated files") and not one thing ("the file")."""
    words = core.lower().split()[1:5]
    if words[:1] in (["to"], ["into"], ["on"], ["in"]):
        words = words[1:]
    if not words or words[0] in FUNCTION_WORDS:
        return False
    return any(word.endswith(("s", "/")) and word not in FUNCTION_WORDS for word in words) or (
        core.startswith(("use ", "prefer ")) or words[0] in ("main", "master", "production")
    )
