"""The one way that text and queries are split for search.

SQLite's own tokenisers miss `项目` and `uv`, and take a raw `package.json` for a syntax error.
"""

import re
from collections.abc import Iterable
from unicodedata import normalize

_NAME = re.compile(r"\w+(?:[./-]\w+)*")
_PART = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[0-9]+")
_MAX_TERM_LENGTH = 80
_STOP_WORDS = frozenset(
    """a about after again all also am an and any are as at be been before being but by can
    could did do does don doesn for from had has have here how i if in instead into is isn
    it its just let lets ll make may me more must my never always no not now of off on once
    one only or other our out over please re s shall should so some such sure t than that
    the their them then there these they this those to too under up us ve very was we were
    what when where whether which while who why will with without would you your""".split()  # noqa: SIM905
)
_IRREGULAR = {
    "wrote": "write",
    "written": "write",
    "ran": "run",
    "made": "make",
    "kept": "keep",
    "built": "build",
    "left": "leave",
    "using": "use",
    "used": "use",
    "prs": "pr",
    "ids": "id",
}


def terms(text: str) -> list[str]:
    """The distinct search terms of a text, in order: stems, identifiers whole and split, and CJK bigrams."""
    found: list[str] = []
    for name in _NAME.findall(text if text.isascii() else normalize("NFKC", text)):
        if name.isascii():
            found += _ascii_terms(name)
        else:
            found += _mixed_terms(name)
    return list(dict.fromkeys(found))


def any_of(wanted: Iterable[str]) -> str:
    """An FTS5 query that matches any of the terms. No term contains a quote, so none needs escaping."""
    return " OR ".join(f'"{term}"' for term in wanted)


def is_bigram(term: str) -> bool:
    return _is_cjk(term[0])


def _ascii_terms(name: str) -> list[str]:
    parts = [name] if name.isalpha() and name.islower() else [part.lower() for part in _PART.findall(name)]
    whole = ["_".join(parts)] if len(parts) > 1 and len(name) <= _MAX_TERM_LENGTH else []
    return whole + [
        stem(part) for part in parts if part not in _STOP_WORDS and 1 < len(part) <= _MAX_TERM_LENGTH
    ]


def _mixed_terms(name: str) -> list[str]:
    """The terms of a word that is not all ASCII. Chinese and Japanese put no space around a Latin word."""
    found, start = [], 0
    for end in range(1, len(name) + 1):
        if end == len(name) or _is_cjk(name[end]) != _is_cjk(name[start]):
            run, start = name[start:end], end
            if _is_cjk(run[0]):
                found += [run[at : at + 2] for at in range(max(1, len(run) - 1))]
            elif run.isascii():
                found += _ascii_terms(run)
            else:
                found += re.findall(r"[^\W_]{2,80}", run.casefold())
    return found


def _is_cjk(character: str) -> bool:
    """Whether it is a Chinese, Japanese or Korean character."""
    return "\u2e80" <= character <= "\ud7af" or "\uf900" <= character <= "\ufaff" or character >= "\U00020000"


def stem(word: str) -> str:
    """A lower-case English word without its ending: `queries` gives `query`, and `running` gives `run`.

    Stems are stored, in the signatures of lessons and in both search indexes, so a change needs a migration.
    """
    word = _IRREGULAR.get(word, word).removesuffix("'s")
    if len(word) < 4 or not word.replace("-", "").isalpha():
        return word
    if word.endswith(("ies", "ied")):
        word = word[:-3] + "y"
    elif word.endswith("s") and not word.endswith(("ss", "us", "is")):
        word = word[:-1]
    for ending in ("ing", "ed"):
        if word.endswith(ending) and re.search("[aeiouy].", word[: -len(ending)]):
            word = word[: -len(ending)]
            break
    if len(word) > 3 and word[-1] == word[-2]:
        word = word[:-1]
    if len(word) > 3:
        word = word.removesuffix("e")
    return word[:-1] + "s" if word.endswith(("iz", "yz")) else word
