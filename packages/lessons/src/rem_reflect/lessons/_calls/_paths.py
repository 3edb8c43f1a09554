"""Finds the paths that a session guessed wrongly and those that it found, relative to the project's root."""

import posixpath
import re
import sys
from functools import lru_cache

from rem_reflect.lessons._calls._commands import is_absolute, is_file, is_look
from rem_reflect.lessons._calls._complaints import headline
from rem_reflect.lessons._calls._support import Occurrence, cite, worked
from rem_reflect.lessons._model import Call, Session
from rem_reflect.shell import split
from rem_reflect.transcripts import ToolKind

_CALLS_AHEAD = 8
_ABSENT = re.compile(r"(?i)(?:file|path|directory) (?:does not exist|not found)|no such file|ENOENT")
_SUGGESTION = re.compile(r"Did you mean ([\w./@-]{1,200})\?")
_PATH_ARGUMENT = re.compile(r'"(?:path|dir_path|target_directory)": ?"([^"]{1,400})"')
_WORKTREE = re.compile(r"(?:\.\w{1,20}/)?\.?worktrees/[^/]+/")
_PLAIN = re.compile(r"[\w./@+()\[\] -]{1,200}")
_READERS = ("cat ", "sed -n ", "head ", "tail ", "nl ", "Get-Content ")
_PROBES = frozenset({"ls", "stat", "test", "[", "rm", "find", "Test-Path"})


class Miss(Occurrence, frozen=True, gc=False):
    path: str
    then: tuple[str, ...]
    """The paths that were opened next, with the tool's own suggestion first."""


def notice_found(session: Session, kind: ToolKind) -> set[str]:
    """The files that calls of one kind opened."""
    targets = {
        (call.target, call.cwd) for call in session.calls if call.kind == kind and call.outcome == "ok"
    }
    return {path for target, cwd in targets if (path := _from_root(session.cwd, cwd, target))}


def notice_tool_miss(session: Session, index: int) -> Miss | None:
    call = session.calls[index]
    if not _ABSENT.search(call.output[:300]):
        return None
    return _miss(session, index, _target(call), headline(call.output))


def notice_shell_miss(session: Session, index: int, culprit: str, quote: str) -> Miss | None:
    users = [
        each for each in split(session.calls[index].target) if culprit in each.words or each.words[0] == "cd"
    ]
    # After a `cd` on the same line, the path starts from a folder that the call does not record.
    if len(users) != 1 or culprit not in users[0].words or users[0].words[0] in _PROBES:
        return None
    return _miss(session, index, culprit, quote)


def relative(session: Session, cwd: str | None, path: str) -> str:
    """`path` from the root of its clone or worktree; empty if it lies outside."""
    return _from_root(session.cwd, cwd, path)


@lru_cache(maxsize=4096)
def _from_root(start: str, cwd: str | None, path: str) -> str:
    root = start.replace("\\", "/").rstrip("/") + "/"
    path = path.replace("\\", "/")
    if path[:1] != "/" and not is_absolute(path):
        path = (cwd.replace("\\", "/") + "/" if cwd else root) + path
    if "/." in path or "//" in path:
        path = posixpath.normpath(path)
    if not path.startswith(root):
        return ""
    path = path[len(root) :].rstrip("/")
    worktree = _WORKTREE.match(path) if "worktrees/" in path else None
    return sys.intern(path[worktree.end() :] if worktree else path)


def _miss(session: Session, index: int, target: str, quote: str) -> Miss | None:
    call = session.calls[index]
    path = relative(session, call.cwd, target) if target else ""
    if not _PLAIN.fullmatch(path):
        return None
    # A path from the root that was used in a subfolder is right in itself.
    if (
        call.cwd
        and not is_absolute(target)
        and relative(session, None, target).startswith(relative(session, None, call.cwd) + "/")
    ):
        return None
    then = []
    if suggestion := _SUGGESTION.search(call.output):
        name = suggestion[1]
        then.append(
            relative(session, None, name) if "/" in name else posixpath.join(posixpath.dirname(path), name)
        )
    for later in session.calls[index + 1 : index + 1 + _CALLS_AHEAD]:
        if worked(later):
            then += [relative(session, later.cwd, each) for each in _opened(later)]
    if path in then:
        return None
    return Miss(*cite(session, call, quote), path, tuple(dict.fromkeys(filter(_PLAIN.fullmatch, then))))


def _target(call: Call) -> str:
    if call.kind != "search":
        return call.target
    found = _PATH_ARGUMENT.search(call.arguments)
    return found[1].replace("\\\\", "/") if found else ""


def _opened(call: Call) -> list[str]:
    if call.kind in ("read", "search"):
        return [target] if (target := _target(call)) else []
    if call.kind != "shell" or not any(reader in call.target for reader in _READERS):
        return []
    readers = [each.words for each in split(call.target) if is_look(each) and not each.piped]
    return [words[-1] for words in readers if " ".join(words).startswith(_READERS) and is_file(words[-1])]
