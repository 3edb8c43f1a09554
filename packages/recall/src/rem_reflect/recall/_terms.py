"""The one way that text and queries are split for search.

SQLite's own tokenisers miss `项目` and `uv`, stem only English, and take a raw `package.json` for a syntax
error. Each word here has one main term, and other terms by which its other forms find it.
"""

import re
from collections.abc import Collection, Iterable, Sequence, Set
from functools import lru_cache
from itertools import groupby
from unicodedata import category, normalize

from ._languages import ENGLISH_STOP_WORDS, LATIN_STOP_WORDS, OTHER_STOP_WORDS, latin_languages
from ._roots import latin_roots, other_forms, script, unaccented
from ._stem import stem

Word = Sequence[str]
"""The search terms of one word, its main term first."""

_NAME = re.compile(r"\w+(?:[./-]\w+)*")
_PART = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[0-9]+")
# These patterns compile on first use, so a text without combining marks does not wait for them.
# `\w` leaves out the vowel signs of the scripts of South and Southeast Asia.
_LETTER = r"[\w\u0900-\u0963\u0966-\u0df3\u0e31-\u0e3a\u0e47-\u0e4e\u0eb1-\u0ece\u102b-\u103e\u17b4-\u17d3]"
_NAME_IN_ANY_SCRIPT = rf"{_LETTER}+(?:[./-]{_LETTER}+)*"
# Stress marks, the optional vowels of Hebrew and Arabic, the Arabic stretch and the zero-width joiner.
_OPTIONAL_MARKS = r"[\u0300-\u036f\u0591-\u05bd\u05c1\u05c2\u0640\u064b-\u065f\u0670\u200d]"
# A consonant with its vowels and tone, in Thai, Lao, Burmese or Khmer.
_CLUSTER = r"[\u0e40-\u0e44\u0ec0-\u0ec4]?\w[\W\u0e30\u0e32\u0eb0\u0eb2]*"
_UNSPACED_SCRIPTS = ("THAI", "LAO", "MYANMAR", "KHMER")
_KOREAN_PARTICLES = ("에서는", "에서", "으로", "에게", "에는", "부터", "까지", "을", "를", "은", "는")
_KOREAN_PARTICLES_OR_WORD_ENDS = "이가의에로도과와만"
_ALL_LATIN = tuple(LATIN_STOP_WORDS)
_MAX_TERM_LENGTH = 80


def terms(text: str) -> list[str]:
    """The main terms of a text, each once and in order: stems, identifiers whole and split, CJK bigrams."""
    return [word[0] for word in words(text, is_query=True, english_only=True)]


def search_terms(text: str, *, is_query: bool = False) -> list[str]:
    """Every term under which a text is indexed, or that a query looks for.

    Where a script joins words or endings, a text also has the shorter pieces that a query may ask for.
    """
    return all_terms(words(text, is_query=is_query))


def all_terms(found: Iterable[Word]) -> list[str]:
    return list(dict.fromkeys(term for word in found for term in word))


def terms_as_asked(text: str, asked: Set[str]) -> list[str]:
    """One term for each word of a text: the closest that is in `asked`, or else its main term."""
    closest = (next((term for term in word if term in asked), word[0]) for word in words(text))
    return list(dict.fromkeys(closest))


def words(text: str, *, is_query: bool = False, english_only: bool = False) -> list[Word]:
    """The distinct words of a text that are worth searching for, in order.

    `english_only` saves the time of stemming ASCII words in other languages.
    """
    if not text:
        return []
    names = list(dict.fromkeys(_names(text)))
    languages, stop_words = latin_languages({name.lower() for name in names})
    languages = () if english_only else languages
    found: dict[str, Word] = {}
    for name in names:
        # In capitals it is an acronym, as `MIT` is.
        if name.lower() in stop_words and not (name.isupper() and len(name) > 1):
            continue
        new = _ascii_words(name, languages) if name.isascii() else _mixed_words(name, languages, is_query)
        for word in new:
            found[word[0]] = [*found.get(word[0], ()), *word]
    return list(found.values())


def without_parts(found: Collection[str]) -> list[str]:
    """The terms without the parts of the identifiers among them, so that `package.json` counts once."""
    parts = {stem(part) for term in found if "_" in term for part in term.split("_")}
    return [term for term in found if term not in parts]


def any_of(wanted: Iterable[str]) -> str:
    """An FTS5 query that matches any of the terms. No term contains a quote, so none needs escaping."""
    return " OR ".join(f'"{term}"' for term in wanted)


def is_bigram(term: str) -> bool:
    return _is_cjk(term[0])


def is_piece_of_unspaced_text(term: str) -> bool:
    return not term.isascii() and script(term[0]) in _UNSPACED_SCRIPTS


def _names(text: str) -> list[str]:
    """The words, paths and identifiers in a text, as they are written."""
    if text.isascii():
        return _NAME.findall(text)
    text = normalize("NFKC", text)
    if not any(category(each).startswith("M") or each in "\u0640\u200d" for each in set(text)):
        return _NAME.findall(text)
    return re.findall(_NAME_IN_ANY_SCRIPT, re.sub(_OPTIONAL_MARKS, "", text))


@lru_cache(maxsize=8192)
def _ascii_words(name: str, languages: tuple[str, ...]) -> list[Word]:
    parts = [name] if name.isalpha() and name.islower() else [part.lower() for part in _PART.findall(name)]
    whole: list[Word] = [["_".join(parts)]] if len(parts) > 1 and len(name) <= _MAX_TERM_LENGTH else []
    return whole + [
        [stem(part), *latin_roots(part, part, languages)]
        for part in parts
        if part not in ENGLISH_STOP_WORDS and 1 < len(part) <= _MAX_TERM_LENGTH
    ]


def _mixed_words(name: str, languages: tuple[str, ...], is_query: bool) -> list[Word]:
    """The words in a name that is not all ASCII. Many scripts put no space around a Latin word."""
    found: list[Word] = []
    for kind, characters in groupby(name, _kind):
        run = "".join(characters)
        if kind == "cjk":
            found += _cjk_words(run)
        elif kind == "unspaced":
            found += _unspaced_words(run, is_query)
        elif run.isascii():
            found += _ascii_words(run, languages)
        elif kind == "latin":
            for part in re.findall(r"[^\W_]{2,80}", run.replace("İ", "i").casefold()):
                plain = unaccented(part)
                found.append([stem(plain), part, *latin_roots(part, plain, languages or _ALL_LATIN)])
        elif 1 < len(run) <= _MAX_TERM_LENGTH and run.lower() not in OTHER_STOP_WORDS:
            found.append(other_forms(run.lower(), is_query=is_query))
    return found


def _kind(character: str) -> str:
    if _is_cjk(character):
        return "cjk"
    if character.isascii() or script(character) == "LATIN":
        return "latin"
    return "unspaced" if script(character) in _UNSPACED_SCRIPTS else "spaced"


def _cjk_words(run: str) -> list[Word]:
    """Each pair of neighbouring characters, without the particle that Korean joins to a word."""
    particle = next((each for each in _KOREAN_PARTICLES if run.endswith(each)), "")
    run = run.removesuffix(particle)
    if len(run) == 2 and run[1] in _KOREAN_PARTICLES_OR_WORD_ENDS:
        return [[run, run[0]]]
    return [[run[at : at + 2]] for at in range(max(1, len(run) - 1))] if run else []


def _unspaced_words(run: str, is_query: bool) -> list[Word]:
    """Each three neighbouring clusters. Fewer are shared by chance, so only a word that short asks for them."""
    clusters = re.findall(_CLUSTER, run)
    found: list[Word] = []
    for at in range(max(1, len(clusters) - 2) if clusters else 0):
        three = clusters[at : at + 3]
        shorter = [] if is_query else ["".join(three[:2]), "".join(three[-2:]), *three]
        found.append(["".join(three), *shorter])
    return found


def _is_cjk(character: str) -> bool:
    """Whether it is a Chinese, Japanese or Korean character."""
    return "\u2e80" <= character <= "\ud7af" or "\uf900" <= character <= "\ufaff" or character >= "\U00020000"
