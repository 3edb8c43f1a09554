"""Turns text into the normalised terms by which two wordings are compared."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain

from rem_reflect.recall import stem

from ._vocabulary import ALTERNATIVES, ARTEFACTS, CRAFT, FUNCTION_WORDS, GENERAL, ROUTINE, SYNONYMS

_CJK = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7a3"
CJK = re.compile(f"[{_CJK}]")
_TOKEN = re.compile(rf"[{_CJK}]+|[^\W{_CJK}]+(?:['._/:-][^\W{_CJK}]+)*")
_ASCII_TOKEN = re.compile(r"[a-z0-9_]+(?:['._/:-][a-z0-9_]+)*")
_PHRASES = {"pull request": "pr", "merge request": "pr", "make sure": "", "us spelling": "american spelling"}
_PHRASE = re.compile(r"\b(" + "|".join(_PHRASES) + r")s?\b")
# Politeness, negation and "always" say how a thing is asked for, not what.
_CJK_FUNCTION = re.compile(
    "这个项目|不要|不对|禁止|必须|总是|始终|永远|一律|以后|每次|记得|一定要|使用|[请别的了吧都用要]"
    "|這個專案|不對|必須|總是|始終|永遠|以後|記得|[請別]"
    "|このプロジェクト|ください|ないで|必ず|常に|いつも|今後|絶対|して|[をはがにでの]"
    "|항상|반드시|절대|앞으로|주세요|하세요|마세요|해줘|[을를은는]$"
)
_FOLDED = {stem(word): stem(group[0]) for group in SYNONYMS for word in group}


@lru_cache(maxsize=16384)
def _terms_of(token: str) -> tuple[str, ...]:
    if token in FUNCTION_WORDS or token.isdigit():
        return ()
    if CJK.match(token):
        runs = _CJK_FUNCTION.split(token)
        return tuple(run[i : i + 2] for run in runs for i in range(len(run) - 1))
    if ":" in token:
        return tuple(term for part in token.split(":") for term in _terms_of(part))
    root = stem(token)
    return (_FOLDED.get(root, root),) if len(root) > 1 else ()


def ordered_terms(text: str) -> tuple[str, ...]:
    """The distinct terms of a text, in the order of their first use."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).replace("’", "'")
    text = text.lower().replace("`any`", "any-type")
    if "request" in text or "sure" in text or "spelling" in text:
        text = _PHRASE.sub(lambda match: _PHRASES[match[1]], text)
    tokens = (_ASCII_TOKEN if text.isascii() else _TOKEN).findall(text)
    return tuple(dict.fromkeys(chain.from_iterable(map(_terms_of, tokens))))


def terms(text: str) -> frozenset[str]:
    """The content words of a text: stemmed, with synonyms folded, and CJK text as bigrams."""
    return frozenset(ordered_terms(text))


def terms_of_words(words: Iterable[str]) -> frozenset[str]:
    return terms(" ".join(words))


ROUTINE_TERMS = terms_of_words(ROUTINE)
GENERAL_TERMS = terms_of_words(GENERAL)
ARTEFACT_TERMS = terms_of_words(ARTEFACTS)
ALTERNATIVE_TERMS = tuple(map(terms_of_words, ALTERNATIVES))
CRAFT_TERMS = terms_of_words(CRAFT).union(*ALTERNATIVE_TERMS)
