"""A secret-looking value near a word for a secret: in a sentence, a label, a table or the line below.

The further a value stands from the word, and the vaguer the word, the more it must look like a secret.
"""

import re
from collections.abc import Iterator
from itertools import islice

from rem_reflect.redaction import _labels
from rem_reflect.redaction._looks import looks_chosen, looks_generated, looks_strong
from rem_reflect.redaction._values import Kind, is_placeholder

_Span = tuple[int, int]
_REACH = 400  # characters
_LONGEST = 4096
_WORDS_AFTER = {Kind.PASSWORD: 12, Kind.TOKEN: 8, Kind.KEY: 5}

_LABEL = re.compile(
    r"""(?P<password>pass(?:words?|wd|phrase|code|wor[dt]|ord)|(?<=de[ -])passe|(?<=palavra-)passe
        |(?<=[a-z]_)pass|(?<=\w)pwd|pw(?=[ :]))(?![a-z])
    |(?P<token>secret|token|credentials?|(?<=api)key|(?<=api[ _-])key|(?<=access[ _-])key
        |(?<=(?:secret|master)[ _-])key|(?<=(?:license|private|signing)[ _-])key)(?![a-z])
    |(?P<short>(?<![\w-])(?:pass|pwd))(?![\w-])
    |(?P<key>(?<![a-z])key)(?![a-z])""",
    re.VERBOSE,
)
_NAME_REST = re.compile(r"[\w-]{0,40}+", re.ASCII)
_ABOUT_A_SECRET = re.compile(
    r"(?i)[ _-]?(?:ids?|hash\w*|file|path|name|url|uri|count|length|type|ref|arn|version|digest|sha\d*"
    r"|fingerprint|policy|field|usage|prefix|manager)(?![a-z])"
)
# A run of ASCII without brackets or quotes. Sentence marks and Markdown around it are no part of it.
_WORD = re.compile(
    r"\[REDACTED\]|(?:(?<!\\)|(?![nrt]))[\w@#$%^&+/~-](?:[\w@#$%^&+/~!-]|[.*?]++(?=\w)|=++(?![\w\"'`$\[({]))*+",
    re.ASCII,
)
_MARKUP = frozenset(("-", "+", "/key", "string", "/td", "/th", "td", "/b", "/strong", "code"))
_HEX_KEY = re.compile(r"(?=\d*+[a-f])[0-9a-f]{32,}")
_HUMP = re.compile("[a-z]{3,10}(?=[A-Z])")
_MAYBE_SECRET = re.compile(r"[0-9!@#$%^&]")
_MAYBE_TOKEN = re.compile(r"[0-9](?:[A-Za-z]|(?<=[A-Za-z][0-9])[0-9]{2})")
_QUOTED_PHRASE = re.compile(r"""(?: for [\w -]{1,40}?)? (?:is|was):? ["“']([^"”'\n]{4,100}+)["”']""")
_OTHER_LABELS = frozenset(("hash", "sha", "sha256", "commit", "checksum", "digest", "fingerprint", "id"))
_LINKS = frozenset(
    "is was to be now as s value ist lautet war est es era é è e jest är".split()  # noqa: SIM905
)
_SIGN = re.compile(r"[:=：是为為は는은—→]|это")
_CLAUSE_END = re.compile(r"[,;{}，]|(?<! )\(")
_SENTENCE_END = re.compile(r"[.。](?:\s|$)")
_LINE_BREAK = re.compile(r"\n|\\n")
_ENDS_A_LINE = re.compile(r"""["'`*|\]]{0,4}+[ \t]{0,24}+(?:$|\r?\n|\\n|</)""")
_VALUE_BEFORE = re.compile(
    r"""(?<![^\s"'`*])([^\s"'`*]{6,100}+)["'`*]{0,3} (?:as|is|was|for|als|como|comme|ist|est|es) """
    r"(?:[\w']{1,16} ){0,4}$"
)


def spans(text: str, lower: str, word: str) -> Iterator[_Span]:
    """Yield the values near each English label that starts with `word`."""
    at = lower.find(word)
    while at >= 0:
        label = _LABEL.match(lower, at)
        # In "passwordProd" a capital ends the word.
        if not label and (hump := _HUMP.match(text, at + 1)):
            label = _LABEL.match(lower, at, hump.end())
        if label and label.lastgroup == "short":
            if label[0] == "pwd" or not text[at : label.end()].isupper():
                yield from _after(text, label.end(), Kind.PASSWORD, words=1)
        elif label:
            yield from _around(text, at, label.end(), Kind[str(label.lastgroup).upper()])
        at = lower.find(word, at + 1)


def translated_spans(text: str, label: str) -> Iterator[_Span]:
    kind = Kind.TOKEN if label in _labels.TOKENS else Kind.PASSWORD
    for match in re.finditer(label, text, re.IGNORECASE):
        if label.isascii() and text[match.end() : match.end() + 1].isalpha():
            continue
        yield from _around(text, match.start(), match.end(), kind)
        stated = re.compile(r"[* ]{0,3}[:：=][* ]{0,3}([!-~]{4,200}+)(?=$|[\r\n，。])").match(
            text, match.end()
        )
        if stated and kind is Kind.PASSWORD and stated[1].isalnum() and not is_placeholder(stated[1]):
            yield stated.span(1)


def _around(text: str, start: int, end: int, kind: Kind) -> Iterator[_Span]:
    if _ABOUT_A_SECRET.match(text, end):
        return
    rest = _NAME_REST.match(text, end)
    is_ascii = text[start:end].isascii()
    if is_ascii and rest and _WORD.match(text, rest.end(), rest.end() + 1):
        return  # part of a path or of a longer name, as in token-action@v2
    phrase = _QUOTED_PHRASE.match(text, end) if kind is Kind.PASSWORD else None
    if phrase and not is_placeholder(phrase[1]):
        yield phrase.span(1)
    yield from _after(text, rest.end() if rest and is_ascii else end, kind, _WORDS_AFTER[kind])
    follows_a_word = text[start - 1 : start] == " "
    if kind is not Kind.KEY and follows_a_word and _telltale(kind).search(text, max(0, start - 120), start):
        before = _VALUE_BEFORE.search(text, max(0, start - 120), start)
        looks_secret = looks_strong if kind is Kind.PASSWORD else _is_mixed_and_generated
        if before and _WORD.fullmatch(before[1]) and looks_secret(before[1]):
            yield before.span(1)


def _telltale(kind: Kind) -> re.Pattern[str]:
    """Return a cheap pattern for what a secret of this kind holds and ordinary words do not."""
    return _MAYBE_SECRET if kind is Kind.PASSWORD else _MAYBE_TOKEN


def _after(text: str, start: int, kind: Kind, words: int) -> Iterator[_Span]:
    if not _telltale(kind).search(text, start, start + _REACH):
        return
    done, previous, same_clause = start, "", True
    matches = (match for match in _WORD.finditer(text, start, start + _REACH) if not _is_markup(text, match))
    for count, match in enumerate(islice(matches, words)):
        value, gap = match[0], text[done : match.start()]
        if previous in _OTHER_LABELS and gap.strip() in (":", "="):
            return
        if value == "[REDACTED]" or (count and _SENTENCE_END.search(gap) and kind is not Kind.PASSWORD):
            return
        below = _LINE_BREAK.search(gap) is not None
        announced = (
            previous in _LINKS or _SIGN.search(gap) or "```" in text[max(0, done - 12) : match.start()]
        )
        if below and count and not announced:
            return
        if count and (_CLAUSE_END.search(gap) or _SENTENCE_END.search(gap)):
            same_clause = False
        if len(value) >= 6:
            linked = count == 0 or previous in _LINKS or (same_clause and _SIGN.search(gap) is not None)
            alone = not below or _ENDS_A_LINE.match(text, match.end()) is not None
            is_call = text.startswith("(", match.end())
            if alone and not is_call and _is_secret(value, kind, linked, close=linked and same_clause):
                yield match.start(), _end_of(text, match, kind)
                if count == 0:
                    return
        if below and value not in ("value", "bash", "sh", "text"):
            return
        done, previous = match.end(), value.lower()


def _is_markup(text: str, word: re.Match[str]) -> bool:
    is_line_number = word[0].isdigit() and text.startswith(("\t", "→"), word.end())
    return word[0] in _MARKUP or is_line_number


def _end_of(text: str, match: re.Match[str], kind: Kind) -> int:
    """Return where the value ends: beyond the reach, or beyond a mark that a password holds."""
    rest = r"(?:(?![;,&]\w{1,40}=)[:;,(*=]?[\w@#$%^&+/~!-])*+" if kind is Kind.PASSWORD else r"[\w+/=-]*+"
    return (re.compile(rest, re.ASCII).match(text, match.end(), match.end() + _LONGEST) or match).end()


def _is_secret(value: str, kind: Kind, linked: bool, *, close: bool) -> bool:
    if kind is Kind.PASSWORD:
        return (looks_chosen(value) or value.isdigit()) if close else looks_strong(value)
    if kind is Kind.KEY:
        return close and len(value) >= 20 and _is_mixed_and_generated(value)
    if close:
        return (
            looks_generated(value)
            or bool(_HEX_KEY.fullmatch(value))
            or (looks_strong(value) and value.isalnum())
        )
    return (linked or len(value) >= 20) and _is_mixed_and_generated(value)


def _is_mixed_and_generated(value: str) -> bool:
    return looks_generated(value) and value not in (value.lower(), value.upper())
