"""Judges a name and the value given to it: a secret, or code, a placeholder or a setting."""

import re
from enum import Enum
from functools import lru_cache


class Kind(Enum):
    """What a name promises, and so how little its value needs to look like a secret."""

    NONE = "nothing"
    PASSWORD = "anything a person might choose"
    TOKEN = "something a machine made"
    KEY = "usually a map's key, so only an unmistakably random value"


_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_SUFFIXES = {
    "base",
    "b",
    "value",
    "string",
    "str",
    "raw",
    "prod",
    "production",
    "dev",
    "staging",
    "old",
    "new",
    *("replica", "primary", "secondary", "admin", "root", "live", "qa", "uat", "readonly", "plain"),
}
_PASSWORDS = ("password", "passwords", "passwd", "passphrase", "secret", "sshpass", "requirepass")
_TOKENS = ("token", "credential", "credentials", "authorization", "cookie")
_KEYS = tuple(
    use + "key"
    for use in (
        *("api", "access", "secret", "private", "auth", "account", "app", "client", "master", "license"),
        *("signing", "encryption", "session", "service", "role", "subscription", "admin", "shared"),
    )
)
_NOT_SECRET = {
    "public",
    "publishable",
    "page",
    "next",
    "continuation",
    "is",
    "has",
    "use",
    "show",
    "no",
    "ask",
}

_PLACEHOLDER = re.compile(
    r"""\[REDACTED\]|\\?\$(?:[{(]|[A-Za-z_]+$|[A-Z_][A-Z0-9_]*+(?![a-z])|\d$|env:)|[<{`]|\#\{|%[(s]|%\w+%$
    |(?:~|\.\.?)/|/(?:[a-z_.-]+(?:/|$)|Users/)|[A-Za-z]:\\|[a-z]{2,12}://|arn:|(?:env|file|vault):
    |(?i:your[-_ ]|\[?(?:redacted|hidden|masked|filtered|placeholder)|x{3,}$)
    |[^*]{0,12}\*{3}|.{0,16}(?:\.\.\.|…|xxxx|XXXX)|[\W_]*$|[\w./-]+\.(?:json|pem|key|txt|env|ya?ml)$""",
    re.VERBOSE,
)
_SETTINGS = frozenset(
    "true false none null nil undefined yes no on off 0 1 required optional include omit inherit same-origin "  # noqa: SIM905
    "str string bytes int bool boolean number any unknown object text varchar await new not lambda".split()
)
_BASE64 = re.compile(r"[A-Za-z0-9+/=]{20,}")
_UUID = re.compile(r"[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}")
_CODE = re.compile(r"[&*!@:(\[]*+[A-Za-z_$][\w$]*+(?:[(\[<]|(?:\??\.|::|->)[A-Za-z_])|[(\[]")
_VARIABLE = re.compile(r"[&*!@:]?(?:[A-Za-z_]+|[a-z]+(?:_[a-z]+)+\d?)[!?]?")
_CONSTANT = re.compile(r"[A-Z]+(?:_[A-Z0-9]+)+")
_CHANGE = re.compile(r"[a-z][A-Z0-9]|[A-Z][0-9]|[0-9][A-Za-z]|[A-Z]{2}[a-z]")
_MENTION = re.compile(r"pass(?:word|wd|phrase)|secret|token|key|pwd?\b", re.IGNORECASE)


@lru_cache(maxsize=1024)
def kind_of(name: str) -> Kind:
    """The last word decides: `db_password` names a secret, `password_file` and `max_tokens` do not."""
    words = [word.lower() for word in _WORD.findall(name)]
    while words and words[-1] in _SUFFIXES:
        words.pop()
    if not words or _NOT_SECRET.intersection(words[-2:-1]):
        return Kind.NONE
    joined, last = "".join(words), words[-1]
    if joined.endswith(_PASSWORDS) or (last in ("pass", "pwd") and _is_short_password(name, words)):
        return Kind.PASSWORD
    if joined.endswith(_TOKENS + _KEYS) or last == "auth" or name == "pass":
        return Kind.TOKEN
    return Kind.KEY if last == "key" else Kind.NONE


def _is_short_password(name: str, words: list[str]) -> bool:
    """PASS alone is a test's verdict, `first_pass` a compiler's, and PWD a folder."""
    if len(words) == 1:
        return words[0] == "pwd" and name != "PWD"
    return (
        name.isupper() or words[-1] == "pwd" or words[-2] in ("db", "user", "admin", "smtp", "root", "auth")
    )


def is_secret(kind: Kind, name: str, value: str, *, literal: bool) -> bool:
    """`literal` says that the value cannot be a variable: it is quoted, or stands in data."""
    if kind is Kind.NONE or is_placeholder(value):
        return False
    if not literal and (_CODE.match(value) or _VARIABLE.fullmatch(value)) and not is_random(value):
        return False
    if kind is Kind.KEY:
        return len(value) >= 20 and is_random(value) and (name.isupper() or _is_mixed(value))
    if _CONSTANT.fullmatch(value):
        return False
    if kind is Kind.TOKEN:
        return _is_token(name, value)
    # "Enter your password" is a label; a passphrase does not speak of itself.
    return not ((" " in value or value == name) and _MENTION.search(value))


def is_placeholder(value: str) -> bool:
    if value.startswith("/") and _BASE64.fullmatch(value) and is_random(value):
        return False
    return value.lower().rstrip("):") in _SETTINGS or _PLACEHOLDER.match(value) is not None


def is_code(value: str) -> bool:
    return _CODE.match(value) is not None and not is_random(value)


def is_mention(value: str) -> bool:
    return _MENTION.search(value) is not None


def is_random(value: str) -> bool:
    """Generated text changes between letters, capitals and digits far more often than names do."""
    sample = value[:200]
    return (
        len(sample) >= 12 and len(_CHANGE.findall(sample)) * 5 >= len(sample) and not set(sample) & set(" ([")
    )


def _is_mixed(value: str) -> bool:
    return value not in (value.lower(), value.upper()) and not _UUID.search(value)


def _is_token(name: str, value: str) -> bool:
    if " " in value:
        return name.lower().endswith(("authorization", "cookie")) and any(map(is_random, value.split()))
    has_digit = any(map(str.isdigit, value))
    if "." in value and value.replace(".", "").isdigit():
        return False
    if name.isupper() or name.lower().endswith("key"):
        return len(value) >= (6 if has_digit else 12) and not (value.isdigit() and len(value) < 12)
    return is_random(value) or (len(value) >= 8 and has_digit and not value.isdigit())
