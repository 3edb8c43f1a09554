"""The other calls to `sno`: verdicts, the first-prompt lookup, usage events and the heartbeat list."""

import re
from collections.abc import Iterable

import msgspec
from msgspec import Struct
from returns.result import Failure, Result, Success

from rem_reflect.quotes import valid_text

_HEARTBEAT = re.compile(r"(?<!\S)rem-reflect\s+\d+(?!\S)")


class _Acknowledgment(Struct):
    schema_version: int
    judgment_id: str
    verdict: str
    acknowledged: bool
    applies_to: str | None = None


class _Chosen(Struct):
    lesson_ids: list[str]


def verdict_arguments(judgment_id: str, verdict: str, all_projects: bool) -> list[str]:
    arguments = ["rem", "verdict", judgment_id, verdict]
    return [*arguments, "--all-projects"] if all_projects else arguments


def check_acknowledgment(
    stdout: bytes, judgment_id: str, verdict: str, all_projects: bool
) -> Result[None, str]:
    """Succeeds only if Sno's answer repeats this verdict and acknowledges it."""
    try:
        said = msgspec.json.decode(stdout, type=_Acknowledgment)
    except (ValueError, RecursionError):
        return Failure("the answer is no acknowledgment")
    echoes = (said.schema_version, said.judgment_id, said.verdict) == (1, judgment_id, verdict)
    if echoes and said.acknowledged and (said.applies_to == "general" or not all_projects):
        return Success(None)
    return Failure("the answer does not acknowledge this verdict")


def lookup_request(project: str, message: str, lessons: Iterable[tuple[str, str, str]]) -> bytes:
    """The body that asks Sno which lessons fit a first prompt. Each lesson is (id, trigger, advice)."""
    listed = [
        {
            "lesson_id": key,
            "situation": {"task_type": "", "trigger": valid_text(trigger), "tools": []},
            "advice": valid_text(advice),
        }
        for key, trigger, advice in lessons
    ]
    return msgspec.json.encode(
        {"project_id": valid_text(project), "message": valid_text(message), "lessons": listed}
    )


def check_lookup(stdout: bytes) -> Result[list[str], str]:
    """The ids of the lessons that Sno chose, or why `stdout` is no answer."""
    try:
        return Success(msgspec.json.decode(stdout, type=_Chosen).lesson_ids)
    except (ValueError, RecursionError):
        return Failure("the answer has no lesson_ids")


def observe_arguments(event: str, agent: str, **fields: object) -> list[str]:
    return [
        "observe",
        "append",
        event,
        f"--agent={agent}",
        *(f"--{name}={value}" for name, value in fields.items()),
    ]


def lists_our_heartbeat(listing: str) -> bool:
    """Whether the output of `sno heartbeat --list` has our job."""
    return any(_HEARTBEAT.search(line) for line in listing.splitlines())
