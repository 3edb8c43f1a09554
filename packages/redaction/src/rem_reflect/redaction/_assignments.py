"""A secret's name followed by its value: env files, YAML, JSON, code, query strings, flags and XML."""

import re
from collections.abc import Iterator

from rem_reflect.redaction._values import Kind, is_code, is_mention, is_secret, kind_of

WORDS = frozenset(("pass", "pwd", "secret", "token", "key", "auth", "credential", "cookie"))

# A value is judged by its first characters, so that refusing one costs a bounded amount.
_SAMPLE = 300
_AFTER_WORD = re.compile(
    r"""(?P<rest>[\w-]{0,32}+)
    (?:(?:\\{0,3}["'])?\]?(?:[ \t]?:[ ]?(?:str|string)(?=[ ]=))?
       (?P<sign>[ \t]{0,24}+(?::=|=>|=(?![=~])|:(?!:)|：)[ \t]{0,24}+)
      |(?P<pair>"?\r?\n[ \t]{0,24}+value:[ ]|",\s{0,24}+"value":[ ]?)
      |(?P<tag>>)
      |(?P<space>[ ](?:is[ ])?))
    (?:[bru]?(?P<quote>\\{0,3}["'])|(?P<tick>`))?""",
    re.VERBOSE | re.ASCII,
)
_NAME_BACKWARDS = re.compile(r"(?:(?![nrt]\\)[\w-])*+", re.ASCII)
_BARE = re.compile(
    r"""(?:[^\s"'`\\,;&<)\]}]|[,;&)\]}<]++(?![\w-]{1,40}=|/)(?=[^\s"'`\\])|\\(?![nrt"'\s]))++"""
)
_QUOTED = {
    '"': re.compile(r'(?:[^"\\\n]|\\.)++'),
    "'": re.compile(r"[^'\n]++"),
    "`": re.compile(r"[^`\n]++"),
    "\\": re.compile(r"""(?:[^\\\n]|\\(?!\\{0,2}["']))++"""),
}
_LINE_END = re.compile(r"[ \t]{0,24}+(?:$|\r?\n|#|\\n)")
_ARGUMENT_END = re.compile(r"[,)]| (?:if|or|and) ")


def spans(text: str, lower: str, word: str) -> Iterator[tuple[int, int]]:
    at = lower.find(word)
    while at >= 0:
        resume = at + len(word)
        after = _AFTER_WORD.match(text, resume)
        if after and (span := _value(text, at, after)):
            yield span
            resume = span[1]
        at = lower.find(word, resume)


def _value(text: str, at: int, after: re.Match[str]) -> tuple[int, int] | None:
    head = _NAME_BACKWARDS.match(text[max(0, at - 64) : at][::-1])
    name_start = at - (head.end() if head else 0)
    name = text[name_start : after.end("rest")]
    kind = kind_of(name)
    if kind is Kind.NONE:
        return None
    quote = after["quote"] or after["tick"]
    pattern = _QUOTED[quote[0]] if quote else _BARE
    sample = pattern.match(text, after.end(), after.end() + _SAMPLE)
    if not sample or (quote and _closes_a_string(sample[0])):
        return None
    if not _holds_secret(text, name_start, name, kind, after, sample):
        return None
    return (pattern.match(text, after.end()) or sample).span()


def _closes_a_string(value: str) -> bool:
    """In `input("Password: ") + x` the quote after the sign opens nothing."""
    return value[0] in " \t),;]" or (value.startswith(("+", "%", ".")) and value[1:2] in (" ", "f"))


def _holds_secret(
    text: str, name_start: int, name: str, kind: Kind, after: re.Match[str], sample: re.Match[str]
) -> bool:
    value, quoted = sample[0], bool(after["quote"] or after["tick"])
    before = text[max(0, name_start - 40) : name_start]
    if after["tag"]:
        closed = before.endswith("<") and text.startswith("</", sample.end())
        return closed and is_secret(kind, name, value, literal=True)
    if after["space"]:
        return _follows_a_space(name, kind, value, before, quoted)
    if before.endswith(("${", "/")) and after["sign"] == ":":
        return False  # a shell default, or grep naming a file
    literal = quoted or bool(after["pair"]) or _is_data(text, name, before, after["sign"], sample)
    return is_secret(kind, name, value, literal=literal)


def _follows_a_space(name: str, kind: Kind, value: str, before: str, quoted: bool) -> bool:
    """A flag, a Dockerfile's ENV or SQL's PASSWORD '...'; in prose, only what is plainly no word."""
    if name.startswith("--") or before.endswith("ENV ") or (quoted and name == "PASSWORD"):
        is_help = value.startswith(("-", "[")) or (not quoted and value.isupper() and value.isalpha())
        is_word = value in ("flag", "option", "argument", "and", "or", "to", "is", "for", "in", "with")
        return not (is_help or is_word) and is_secret(kind, name, value, literal=True)
    if kind is Kind.PASSWORD and "secret" not in name.lower():
        mixed = any(map(str.isdigit, value)) and any(map(str.isalpha, value))
        return mixed and len(value) >= 7 and " " not in value and is_secret(kind, name, value, literal=False)
    return is_secret(Kind.KEY, name.lower(), value, literal=False)


def _is_data(text: str, name: str, before: str, sign: str, sample: re.Match[str]) -> bool:
    """Whether an unquoted value is text rather than a variable, judged from its surroundings."""
    value = sample[0]
    if sign == "=":
        if _ARGUMENT_END.match(text, sample.end()) or value.lower() == name.lower() != value:
            return False
        return (name.isupper() and "(" not in value) or not (is_code(value) or is_mention(value))
    if sign.strip() != ":" or is_code(value) or not _LINE_END.match(text, sample.end()):
        return False
    # A YAML entry fills its line. So does an annotation, but a type starts with a capital.
    fills_line = not any(map(str.isalpha, before.replace("\\n", "\n").rpartition("\n")[2]))
    return name.isupper() or (fills_line and not value[0].isupper() and not is_mention(value))
