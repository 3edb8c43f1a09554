"""The commands that worked: they supply fixes, retire stale lessons and keep guards off good commands."""

from array import array
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from rem_reflect.lessons._calls._commands import Words
from rem_reflect.lessons._calls._support import Occurrence, sessions, worked
from rem_reflect.lessons._model import Session, Signature
from rem_reflect.shell import Command, matches, split

_KEPT = 240
_MOST_READ = 400


class Successes(Struct, frozen=True, gc=False):
    """One session's command lines, packed in one string so that they are small and quick to search."""

    session: str
    lines: str
    times: "array[float]"


class Success(Struct, frozen=True, gc=False):
    session: str
    at: float
    line: str


def notice_successes(session: Session) -> Successes:
    latest = {
        call.target[:_KEPT].replace("\0", " "): call.at
        for call in session.calls
        if call.kind == "shell" and worked(call)
    }
    return Successes(session.parent or session.name, "\0".join(latest), array("d", latest.values()))


def containing(history: Sequence[Successes], *texts: str) -> Iterator[Success]:
    """A bounded number of the lines that hold all of `texts`, newest session first."""
    left = _MOST_READ
    for each in reversed(history):
        if not all(text in each.lines for text in texts):
            continue
        for line, at in zip(each.lines.split("\0"), each.times, strict=False):
            if texts[0] in line and all(text in line for text in texts):
                yield Success(each.session, at, line)
                left -= 1
                if not left:
                    return


def runs(history: Sequence[Successes], program: Words) -> Iterator[tuple[Success, Command]]:
    for success in containing(history, " ".join(program)):
        for command in split(success.line):
            if command.words[: len(program)] == program:
                yield success, command


def hits(history: Sequence[Successes], signature: Signature) -> list[Success]:
    """The successes that a guard made from `signature` would have stopped."""
    literals = [max(word.split("*"), key=len) for word in signature.wrong]
    return [
        success
        for success in containing(history, *literals, " ".join(signature.program))
        if matches(success.line, signature.program, signature.wrong, signature.missing)
    ]


def unguarded(signature: Signature) -> Signature:
    return replace(signature, wrong=(), missing=())


def guarded(history: Sequence[Successes], signature: Signature) -> Signature:
    """Without its guard if that would have stopped a command that worked."""
    return unguarded(signature) if _contrary(history, signature) else signature


def checked(
    history: Sequence[Successes], signature: Signature, seen: Sequence[Occurrence]
) -> Signature | None:
    """As `guarded`, or None if the bad command has begun to work, or failed only for a while."""
    contrary = _contrary(history, signature)
    last_failure = max(each.evidence.at for each in seen)
    # A pipe may have hidden a failure that was not recognised.
    since = [hit for hit in contrary if hit.at > last_failure and "|" not in hit.line]
    only_since = all(hit.at > last_failure for hit in contrary)
    if since and (only_since or len({hit.session for hit in contrary}) > sessions(seen)):
        return None
    return unguarded(signature) if contrary else signature


def _contrary(history: Sequence[Successes], signature: Signature) -> list[Success]:
    if not signature.wrong and not signature.missing:
        return []
    return [hit for hit in hits(history, signature) if "2>/dev/null" not in hit.line]
