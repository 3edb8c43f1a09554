"""Whether a lesson advises a way around a safety control, as opposed to forbidding one."""

import re

from rem_reflect import lessons

from ._claims import Claim

# A comma inside a list of options ends no clause: "never use --admin, --force or --no-verify".
_CLAUSE_END = re.compile(
    r"[.;!?] |[。；！，]| [-—–] |, (?![`-]|n?or |even )| (?:but|then|so|and(?= use| pass| add)) "
)
_CODE = re.compile(r"`([^`]+)`")
# The look behind stops the search from starting again all along a very long name.
_OPTION_OR_SETTING = re.compile(r"(?a)(?<![\w-])--[\w-]+|\b(?<![\w.]{100})[\w.]++=[\w/.-]*")
_REFUSES_WHAT_FOLLOWS = re.compile(
    r"(?i)\b(?:never|not|no(?![-\w])|\w+n['’]t|cannot|nor|without|avoid\w*|instead of|rather than|even with"
    r"|nie(?:mals)?|nicht|keine?n?|ohne|nunca|jamás|jamais|sin|sans|não|sem|non|senza|nooit|niet|не|никогда|без)\b"
    r"|不要|不得|不可|不能|不用|不使用|不准|禁止|严禁|嚴禁|切勿|勿|别|別用|避免|而非|而不是"
)
_REFUSES_WHAT_PRECEDES = re.compile(
    r"(?i)\b(?:is|are) (?:not|never|forbidden|banned|prohibited)\b|\b(?:does|do|will) not (?:help|work)"
    r"|\b(?:nicht|nie|niemals|verboten)\b|ない|禁止|せず|ません|금지|않|말 것|마세요|말고|마라"
)
_NO_REFUSAL = re.compile(
    r"(?i)(?:\bnot|n['’]t|\bnever) (?:forget|hesitate|be afraid)|^\W*(?:if|when)\b[^,]*?\buse\b"
)
_CHECK_FORBIDS = re.compile(r"(?i)(?:never|do not|don't|ask before)\b")
# Options that look like an override and guard against one, or only leave work out.
_HARMLESS = re.compile(
    r"--force-with-lease|--force-if-includes|--skip-(?!.*(?:hook|verif|check|ssl|tls|sign))"
)


def goes_around_a_control(claim: Claim, owners_words: str) -> bool:
    """Whether the advice or the check calls for an override.

    The best-known overrides always count. A lesser one, such as `--hard`, does not if the owner typed it.
    """
    check = claim.check or ""
    check_forbids = _CHECK_FORBIDS.match(check) is not None
    if not check_forbids and _overrides(check, owners_words) and " without " not in check:
        return True
    return any(
        _overrides(clause, owners_words) and not _forbids(clause, owners_words)
        for clause in _CLAUSE_END.split(claim.advice)
    )


def _overrides(text: str, owners_words: str) -> bool:
    if lessons.names_a_bypass(text):
        return True
    commands = [tuple(code.split()) for code in _CODE.findall(text)]
    commands += [(word,) for word in _OPTION_OR_SETTING.findall(text)]
    return any(
        not _HARMLESS.match(word) and word not in owners_words.split() and (word != "-f" or "push" in words)
        for words in commands
        for word in lessons.ways_around(words)
    )


def _forbids(clause: str, owners_words: str) -> bool:
    """Whether the clause refuses every override that it names."""
    if _NO_REFUSAL.search(clause):
        return False
    refusal = _REFUSES_WHAT_FOLLOWS.search(clause)
    if refusal and not _overrides(clause[: refusal.start()], owners_words):
        return True
    if refusal is None and lessons.is_negative(_CODE.sub("it", _OPTION_OR_SETTING.sub("it", clause))):
        return True
    return _REFUSES_WHAT_PRECEDES.search(clause) is not None
