"""Places whose syntax says that a secret stands there: URLs, headers and SQL."""

import re
from collections.abc import Iterator
from functools import cache

from rem_reflect.redaction._looks import looks_chosen
from rem_reflect.redaction._values import is_placeholder, is_random

_USER_AND_PASSWORD = (
    r"(?::| with| as| is| are) `?[\w.@-]{1,64}+`?(?: ?/ ?|:)`?(?P<chosen>[\w@#$%^&+!*-]{6,100}+)(?![/(]|\.\w)"
)

# Each pattern is tried where its word stands in the text. Its last named group is the secret.
_AT_WORD = {
    "auth": r"""(?i)authorization\\?["']?\]?[ ]?[:=,][ ]{0,4}\\?["']?"""
    r"(?:basic|bearer|token|bot|apikey|negotiate)[ ](?P<value>[\w.~+/=:|-]{6,}+)",
    "bearer": r"(?i)bearer[ ](?P<random>[\w.~+/=|-]{16,}+)",
    "cookie": r"""(?i)cookie: ?(?P<value>[\w.-]{1,64}+=(?![$<{\[])[^\s;"'\\]{8,}+(?:; ?[^\s;"'\\]++)*+)""",
    "machine ": r"machine \S{1,255}+\s{1,24}+login \S{1,100}+\s{1,24}+password (?P<value>\S++)",
    "cred": rf"(?i)cred(?:ential)?s{_USER_AND_PASSWORD}",
    "login": rf"(?i)login{_USER_AND_PASSWORD}",
    "log in": rf"(?i)log in{_USER_AND_PASSWORD}",
    "identified": r"(?i)identified (?:with \w{1,40} )?by '(?P<value>[^'\n]{1,200}+)'",
    "hook": r"hooks(?:\.slack\.com/(?:services|workflows|triggers)/\w{1,20}/\w{1,20}|/\d{15,22})/"
    r"(?P<value>[\w/-]{20,}+)",
}
# A password may hold "@", so the host begins after the last one.
_URL_PASSWORD = re.compile(
    r"""://(?P<user>[^\s/:"'<>\[]{0,256}+):(?P<value>[^\s/"'<>]{1,2048})@(?=[\w\[$<{])"""
)
# One that holds "/" could be a port and a path instead, as in localhost:5173/@vite/client.
_URL_PASSWORD_WITH_SLASH = re.compile(
    r"""://[\w.%+@-]{0,256}+:(?!\d{1,5}[/?#](?:@|[a-z._~-]++[/@?=])|//)"""
    r"""(?P<value>(?:(?!://)[^\s"'`]){1,256})@(?=[\w\[$<{])"""
)
_DRIVER_PASSWORDS = {
    "@tcp(": r"""(?<![\w.-])[\w.-]{1,64}+:(?P<value>[^\s"'`]{1,128})@tcp\(""",
    "jdbc:oracle": r"""jdbc:oracle:\w{1,8}:\w{1,64}/(?P<value>[^\s"'`]{1,128})@""",
}
_URL_TOKEN = re.compile(r"://(?P<value>[\w-]{20,}+)(?::(?:x-oauth-basic)?)?@")
_SIGNATURE = re.compile(r"[?&;](?i:sig|(?:x-amz-|x-goog-)?signature)=(?P<value>[\w%+/=-]{20,}+)")


@cache
def _pattern(word: str) -> re.Pattern[str]:
    return re.compile(_AT_WORD[word], re.ASCII)


def spans(text: str, lower: str, word: str) -> Iterator[tuple[int, int]]:
    at = lower.find(word) if word in _AT_WORD else -1
    while at >= 0:
        match = _pattern(word).match(text, at)
        if match and (group := match.lastgroup) and _is_secret(match[group], group):
            yield match.span(group)
        at = lower.find(word, match.end() if match else at + 1)


def url_passwords(text: str) -> Iterator[tuple[int, int]]:
    patterns = [_URL_PASSWORD, _URL_PASSWORD_WITH_SLASH]
    patterns += (re.compile(pattern) for word, pattern in _DRIVER_PASSWORDS.items() if word in text)
    for pattern in patterns:
        for match in pattern.finditer(text):
            if not is_placeholder(match["value"]):
                yield match.span("value")
    for match in _URL_TOKEN.finditer(text):
        if is_random(match["value"]):
            yield match.span("value")


def url_signatures(text: str) -> Iterator[tuple[int, int]]:
    return (match.span("value") for match in _SIGNATURE.finditer(text))


def _is_secret(value: str, group: str) -> bool:
    if is_placeholder(value) or value.lower() in ("token", "tokens", "header", "scheme", "credentials"):
        return False
    if group == "chosen":
        return looks_chosen(value)
    return group != "random" or is_random(value) or sum(map(str.isdigit, value)) >= 4
