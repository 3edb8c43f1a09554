"""The outer structure of Sno's reply to an upload. Items stay undecoded, so that a bad one spoils no other."""

import json
import math
from typing import Any

from msgspec import Struct
from returns.result import Failure, Result, Success

from rem_reflect.quotes import valid_text

from ._request import HARNESSES

_LISTS = ("pages", "lessons", "proposals", "read_judgments")
_MAX_DEPTH = 24


class TraceSource(Struct, frozen=True):
    """Where an uploaded trace came from."""

    agent: str
    session: str
    file: str
    project: str
    lines: dict[int, tuple[int, str, float]]
    """For each rendered line: the source line, the speaker and the time."""


class ReplyHalf(Struct, frozen=True):
    """What Sno says about the sessions of one agent, which it calls a harness."""

    harness: str
    pages: tuple[object, ...] = ()
    lessons: tuple[object, ...] = ()
    proposals: tuple[object, ...] = ()
    read_judgments: tuple[object, ...] = ()
    log_entry: str = ""
    attention: tuple[object, ...] = ()
    """Sno's ranking of the sessions. Like `log_entry`, it is only for the reports."""


class Reply(Struct, frozen=True):
    run_id: str
    history_acknowledged: bool
    history_links: tuple[object, ...] = ()
    halves: tuple[ReplyHalf, ...] = ()
    local: object = None
    skipped: tuple[str, ...] = ()
    """The parts that were too malformed to hold items, each with the reason."""


def check_reply(run_id: str, stdout: bytes) -> Result[Reply, str]:
    """The reply to the upload `run_id`, or why `stdout` is not one."""
    try:
        # msgspec would refuse the whole reply for one lone surrogate, and `json` does not.
        body = _storable(json.loads(stdout.decode("utf-8-sig", "replace")), _MAX_DEPTH)
    except (ValueError, RecursionError):
        return Failure("the reply is not JSON")
    if not isinstance(body, dict):
        return Failure("the reply is not a JSON object")
    if type(body.get("schema_version")) is not int or body["schema_version"] != 1:
        return Failure("the reply's schema_version is not 1")
    if body.get("run_id") != run_id:
        return Failure("the reply is for another run")
    if not isinstance(body.get("history_acknowledged"), bool):
        return Failure("the reply has no history_acknowledged")
    if missing := [name for name in ("history_links", "halves") if not isinstance(body.get(name), list)]:
        return Failure(f"the reply has no list of {missing[0]}")
    halves, skipped = _halves(body["halves"])
    local = body.get("local") if body.get("settings_version") else None
    return Success(
        Reply(run_id, body["history_acknowledged"], tuple(body["history_links"]), halves, local, skipped)
    )


def _halves(given: list[Any]) -> tuple[tuple[ReplyHalf, ...], tuple[str, ...]]:
    """The usable halves, and a reason for each part that was skipped."""
    halves, skipped = dict[str, ReplyHalf](), []
    for number, half in enumerate(given, 1):
        harness = half.get("harness") if isinstance(half, dict) else None
        if harness not in HARNESSES:
            skipped.append(f"half {number}: it names no known agent")
        elif harness in halves:
            skipped.append(f"half {number}: {harness} already has one")
        else:
            lists = {name: tuple(half[name]) for name in _LISTS if isinstance(half.get(name), list)}
            skipped += [f"{name} of {harness}: not a list" for name in _LISTS if name not in lists]
            log, ranked = half.get("log_entry"), half.get("attention")
            halves[harness] = ReplyHalf(
                harness,
                **lists,
                log_entry=log if isinstance(log, str) else "",
                attention=tuple(ranked) if isinstance(ranked, list) else (),
            )
    return tuple(halves.values()), tuple(skipped)


def _storable(value: object, depth: int) -> object:
    """The value with its text made valid. Nesting past `depth`, and numbers that we cannot store, become None."""
    if isinstance(value, str):
        return valid_text(value)
    if isinstance(value, list):
        return [_storable(each, depth - 1) for each in value] if depth else None
    if isinstance(value, dict):
        if not depth:
            return None
        return {_storable(key, 0): _storable(each, depth - 1) for key, each in value.items()}
    if isinstance(value, int):
        return value if abs(value) < 2**63 else None
    return value if isinstance(value, float) and math.isfinite(value) else None
