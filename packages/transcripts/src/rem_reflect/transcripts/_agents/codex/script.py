"""Finds the tool calls in a code-mode script, without running or fully parsing its JavaScript."""

import json
import re

import msgspec

from ..._decoding import try_decode
from .records import STRING

# A string may lack its closing quote, so that no attempt at a match fails after a long scan.
_TOKEN = re.compile(
    r"""(?P<string>"(?:[^"\\\n]++|\\.)*+"?|'(?:[^'\\\n]++|\\.)*+'?|`(?:[^`\\]++|\\.)*+`?)"""
    r"|//[^\n]*+|/\*(?:[^*]++|\*(?!/))*+"
    r"|(?<![\w.$])tools\.(?P<tool>\w++)\s*+\(",
    re.DOTALL,
)
_NAMED = re.compile(r"\b(\w++)\s*+([:=])\s*(?:String\.raw)?$")
_VARIABLE = re.compile(r"\s*+(\w++)\s*+\)")
_HANDLE = re.compile(r"""\b(session_id|cell_id)["']?\s*+:\s*+(\d{1,10})""")
_ESCAPE = re.compile(r"\\(.)", re.DOTALL)
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "\n": ""}


def calls_in(script: str) -> list[tuple[str, str]]:
    """Each call's tool and its input: a JSON object of what is literal in it, or the text passed."""
    starts: list[re.Match[str]] = []
    fields: list[dict[str, object]] = []
    variables: dict[str, str] = {}
    previous, end = "", 0
    for token in _TOKEN.finditer(script):
        gap, end = script[end : token.start()].strip(), token.end()
        if token["tool"]:
            starts.append(token)
            fields.append({})
            variable = _VARIABLE.match(script, end)
            if variable and variable[1] in variables:
                fields[-1][""] = variables[variable[1]]
        elif literal := token["string"]:
            text = _unquoted(literal, raw=gap.endswith("String.raw"))
            named = _NAMED.search(previous[-40:] + gap if gap == ":" else gap[-40:])
            previous = text[:40]
            if named and named[2] == "=":
                variables[named[1]] = text
            elif starts and named:
                fields[-1].setdefault(named[1], text)
            elif starts and not fields[-1] and gap in ("", "String.raw"):
                fields[-1][""] = text
    ends = [start.start() for start in starts[1:]] + [len(script)]
    return [
        (start["tool"], _input(script[start.end() : stop].lstrip(), found))
        for start, stop, found in zip(starts, ends, fields, strict=False)
    ]


def _input(source: str, fields: dict[str, object]) -> str:
    if "" in fields:
        return str(fields[""])
    try:
        return source[: json.JSONDecoder().raw_decode(source)[1]]
    except (ValueError, RecursionError):
        if handle := _HANDLE.search(source):
            fields[handle[1]] = int(handle[2])
        return msgspec.json.encode(fields).decode()


def _unquoted(literal: str, raw: bool) -> str:
    if literal[0] == '"' and (text := try_decode(STRING, literal)) is not None:
        return text
    body = literal[1:].removesuffix(literal[0])
    return body if raw else _ESCAPE.sub(lambda found: _ESCAPES.get(found[1], found[1]), body)
