"""Short secrets directly after their label: PASS, pw, a PIN and an API key.

These labels have other uses, such as a test's verdict, so each takes only a narrow form.
"""

import re
from collections.abc import Iterator

from rem_reflect.redaction._looks import looks_chosen
from rem_reflect.redaction._values import is_placeholder

_VALUE = r"""["'`]?(?P<value>[\w@#$%^+!-](?:[\w@#$%^+!-]|&(?!\w{1,40}=)){3,99}+)(?![\w(\[/=]|[.:]\w)"""
_PASS = re.compile(r"(?<![\w-])(?<!--- )PASS(?:=|: {1,4})" + _VALUE + r"""(?=["'`]? ?(?:$|[\r\n,;]|\\n))""")
_PW = re.compile(r"(?i)(?<![a-z0-9])pw ?= ?" + _VALUE)
_API_KEY = re.compile(r"(?i)\bapi[ _-]?key(?: for [\w -]{1,40}?)?(?: is:? | ?[:=] ?)" + _VALUE)
_PIN = re.compile(
    r"(?:(?<![A-Za-z])PIN(?: code| number)?|\b[Pp]in(?: code|(?= is)))(?: for [\w -]{1,40}?)?(?: is:? | ?[:=] ?)"
    r"""["'`]?(?P<value>\d{4,8})(?![\w-]|[.,:]\d)"""
)
_USER_BEFORE = re.compile(r"(?:USER(?:NAME)?|LOGIN)[:=] {0,4}[^\s\\]{1,80}(?:\s|\\n){1,8}$")
_NAME_OF_A_TEST = re.compile(r"(?i)test|spec|case|check|step|[_-]")


def spans(text: str) -> Iterator[tuple[int, int]]:
    for match in _PASS.finditer(text):
        value, start = match["value"], match.start()
        follows_a_user = _USER_BEFORE.search(text, max(0, start - 120), start)
        if (follows_a_user and not is_placeholder(value)) or (
            looks_chosen(value) and not _NAME_OF_A_TEST.search(value)
        ):
            yield match.span("value")
    for match in _PW.finditer(text):
        if looks_chosen(match["value"]):
            yield match.span("value")
    for match in _API_KEY.finditer(text):
        if looks_chosen(match["value"]) and "_" not in match["value"]:
            yield match.span("value")
    for match in _PIN.finditer(text):
        yield match.span("value")
