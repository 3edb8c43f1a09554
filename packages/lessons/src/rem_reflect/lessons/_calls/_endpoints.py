"""Lessons about URLs whose shape is wrong, as opposed to a right URL for a thing that is absent."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec import Struct

from rem_reflect.lessons._calls import _commands as commands
from rem_reflect.lessons._calls._commands import Words
from rem_reflect.lessons._calls._slips import Slip
from rem_reflect.lessons._calls._successes import Successes, guarded, runs
from rem_reflect.lessons._calls._support import by_sessions, evidence, grouped, sessions
from rem_reflect.lessons._model import Draft, Signature

_VERBS = {"GET": "read", "POST": "post", "PUT": "put", "PATCH": "update", "DELETE": "delete"}
_BODY_OPTIONS = frozenset({"-F", "-d", "--field", "--raw-field", "--input", "--data", "--data-raw", "--json"})
_URL = re.compile(r"[\w:.{}$/@%~-]{3,200}")


class _Request(Struct, frozen=True, gc=False):
    program: Words
    method: str
    shape: Words
    """The path's segments, with `*` for each id."""


def endpoint_lessons(slips: Sequence[Slip], history: Sequence[Successes]) -> Iterator[Draft]:
    failed = grouped(
        (slip for slip in slips if slip.complaint.family == "endpoint"), lambda slip: _request(slip.bad.words)
    )
    working: dict[Words, list[tuple[str, _Request]]] = {}
    cured: dict[_Request, dict[_Request, list[Slip]]] = {}
    for bad, group in failed.items():
        if bad is None:
            continue
        if bad.program not in working:
            found = (
                (success.session, _request(command.words)) for success, command in runs(history, bad.program)
            )
            working[bad.program] = [(session, request) for session, request in found if request]
        if good := _nearest(bad, working[bad.program]):
            cured.setdefault(good, {})[bad] = group
    for good, wrong in cured.items():
        failed_in = {slip.session for group in wrong.values() for slip in group}
        if len(failed_in) > 1:
            yield _lesson(good, wrong, history)


def _request(words: Words) -> _Request | None:
    paths = (word.partition("?")[0] for word in words[1:] if word[:1] != "-")
    path = next((path for path in paths if "/" in path and _URL.fullmatch(path)), None)
    if path is None:
        return None
    stated = [method for word in words if (method := word.rpartition("=")[2].removeprefix("-X")) in _VERBS]
    field = any(option == "-f" and re.match(r"[\w\[\]]+=", value) for option, value in pairwise(words))
    has_body = field or not _BODY_OPTIONS.isdisjoint(commands.options(words))
    shape = tuple(
        "*" if part.isdigit() or part.startswith("$") or commands.is_identifier(part) else part
        for part in path.strip("/").split("/")
    )
    return _Request(commands.program(words), stated[0] if stated else "POST" if has_body else "GET", shape)


def _nearest(bad: _Request, working: Sequence[tuple[str, _Request]]) -> _Request | None:
    """The working request that is one segment away. None if `bad` itself has worked."""
    if any(request == bad for _, request in working):
        return None
    near = [
        (session, request)
        for session, request in dict.fromkeys(working)
        if request.method == bad.method
        and (_is_one_more(bad.shape, request.shape) or _is_one_more(request.shape, bad.shape))
    ]
    if bad.method != "GET":
        near = [(session, request) for session, request in near if request.shape != bad.shape[:-1]]
    counts = Counter(request for _, request in near)
    # One that keeps the last segment still asks for the same thing, where its parent only lists.
    return max(counts, key=lambda request: (request.shape != bad.shape[:-1], counts[request]), default=None)


def _is_one_more(longer: Words, shorter: Words) -> bool:
    return any(longer[:at] + longer[at + 1 :] == shorter for at in range(len(longer)))


def _shown(shape: Words) -> str:
    named = (
        f"<{before.removesuffix('s')}>" if part == "*" else part for before, part in pairwise(("id", *shape))
    )
    return "/".join(named).replace("<*>", "<id>")


def _lesson(good: _Request, wrong: dict[_Request, list[Slip]], history: Sequence[Successes]) -> Draft:
    bad = max(wrong, key=lambda request: sessions(wrong[request]))
    slips = [slip for group in wrong.values() for slip in group]
    name, pattern, right = " ".join(good.program), "/".join(bad.shape), "/".join(good.shape)
    fix = f"{name} {_shown(good.shape)}"
    phrase = wrong[bad][-1].complaint.phrase
    key = f"endpoint:{name}:{good.method}:{right}"
    # `*` also matches slashes, so the right URL and longer ones must be let through.
    signature = Signature(key, "", bad.program, (pattern,), (f"{pattern}/*", right), error=phrase, fix=fix)
    listing = (
        " and pick the item from that list" if good.shape == bad.shape[:-1] and bad.shape[-1] == "*" else ""
    )
    shapes = commands.listed((_shown(request.shape) for request in wrong), "and")
    topic = next((part for part in reversed(good.shape) if part != "*"), "data")
    advice = (
        f"To {_VERBS[good.method]} {topic}, use `{fix}`{listing}. "
        f"{shapes} {'give' if len(wrong) > 1 else 'gives'} {phrase}."
    )
    confidence = by_sessions(sessions(slips), 0.0, 0.75, 0.8 if listing else 0.9)
    trigger = f"calling {name} to {_VERBS[good.method]} {topic}"
    return Draft("command-fix", guarded(history, signature), trigger, advice, evidence(slips), confidence)
