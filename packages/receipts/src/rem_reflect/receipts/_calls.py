"""What one tool call shows about one mistake. None means that it shows nothing, and was no chance."""

import re
from functools import lru_cache
from itertools import takewhile
from typing import Literal, TypeAlias

from rem_reflect import shell
from rem_reflect.lessons import Call, Signature

Sign: TypeAlias = Literal["clean", "repeat", "caught", "worked"]

_GUARD = "[rem-reflect]"
_OPEN, _CLOSE = "<rem-reflect>", "</rem-reflect>"
_PLACEHOLDER = re.compile(r"<[\w -]{1,40}>")
_NAME = re.compile(r"(?:\.{0,2}/)?\w[\w:./-]*")
_MASKS_STATUS = re.compile(r"[|;\n]")
_ABSENT = re.compile(r"no such file|not exist|not found|cannot find|can't (?:open|read|cd)|enoent")
_STOPPED = ("denied", "blocked")
_HABIT_CUES = {
    "shell:stale-cd": re.compile(r"\bcd "),
    "shell:glob": re.compile(r"[*?\[]"),
    "shell:bang": re.compile("!"),
    "shell:chain": re.compile(r"&&|\|\||;"),
    "shell:sed": re.compile(r"\bsed "),
}


def own_output(call: Call) -> str:
    """In lower case, without what we injected, which may quote the error."""
    first, *rest = call.output.split(_OPEN)
    return (first + "".join(part.partition(_CLOSE)[2] for part in rest)).lower().strip()


def is_caught(call: Call) -> bool:
    return call.outcome != "ok" and _GUARD in own_output(call)


@lru_cache(maxsize=4096)
def fix_program(fix: str) -> tuple[str, ...]:
    """The leading words of the working command, up to its first option or placeholder."""
    commands = shell.split(_PLACEHOLDER.sub("*", fix))
    return tuple(takewhile(_NAME.fullmatch, commands[-1].words[:3])) if commands else ()


def leaves_no_trace(signature: Signature) -> bool:
    """Whether obeying means doing nothing, so that any work at all was a chance."""
    if not signature.key.startswith("blocked:") or signature.fix:
        return False
    return signature.wrong == signature.program[-1:] if signature.program else not signature.path


def of_command(call: Call, signature: Signature) -> Sign | None:
    if shell.matches(call.target, signature.program, signature.wrong, signature.missing):
        return _of_suspect(call, signature)
    if call.outcome is None and not signature.can_guard:
        # Where a repeat could not be seen, a clean use would flatter.
        return None
    used = shell.matches(call.target, signature.program) or shell.matches(
        call.target, fix_program(signature.fix)
    )
    return "clean" if used else None


def _of_suspect(call: Call, signature: Signature) -> Sign | None:
    if is_caught(call):
        return "caught"
    if call.outcome is None:
        return "repeat" if signature.can_guard else None
    if _went_wrong(call, signature):
        return "repeat"
    if not signature.can_guard:
        return "clean" if call.outcome in ("ok", "failed") else None
    plainly_ran = call.outcome == "ok" and not call.output and not _MASKS_STATUS.search(call.target)
    return "worked" if plainly_ran else None


def _went_wrong(call: Call, signature: Signature) -> bool:
    if signature.key.startswith("blocked:"):
        return call.outcome in _STOPPED
    if not signature.error:
        return call.outcome == "failed" or (call.outcome == "ok" and bool(own_output(call)))
    # Shells word a missing program differently, but agree on its status.
    absent = call.exit_code == 127 and "not found" in signature.error
    return absent or signature.error.lower() in own_output(call)


def of_habit(call: Call, signature: Signature) -> Sign | None:
    """A mistake that belongs to no program, and is known by its error."""
    if call.outcome not in ("ok", "failed") or is_caught(call):
        return None
    output = own_output(call) if call.output else ""
    if signature.error:
        if signature.error.lower() in output:
            return "repeat"
    elif any("cd:" in line and _ABSENT.search(line) for line in output.splitlines()):
        return "repeat"
    cue = _HABIT_CUES.get(signature.key)
    return "clean" if cue is None or cue.search(call.target) else None


def of_path(call: Call, signature: Signature, cwd: str) -> Sign | None:
    text = _local(call, cwd)
    right = signature.fix.rstrip("*/")
    uses_right = right in text if signature.fix.endswith("*") else _names(text, right)
    if not _names(text, signature.path) or (uses_right and right.startswith(signature.path + "/")):
        return "clean" if uses_right else None
    if call.outcome is None:
        return "repeat" if call.kind == "read" else None
    if _ABSENT.search(own_output(call)):
        return "repeat"
    return "worked" if call.outcome == "ok" and call.kind in ("read", "edit") else None


def of_tool(call: Call, signature: Signature, cwd: str) -> Sign | None:
    if call.outcome is None or is_caught(call):
        return None
    if not signature.key.startswith("blocked:"):
        return (
            "repeat"
            if _went_wrong(call, signature)
            else "clean"
            if call.outcome in ("ok", "failed")
            else None
        )
    if signature.path and not _names(_local(call, cwd), signature.path):
        return "clean"
    return "repeat" if call.outcome in _STOPPED else "worked" if call.outcome == "ok" else None


def _local(call: Call, cwd: str) -> str:
    text = f"{call.target} {call.arguments}" if call.kind == "search" else call.target
    root = cwd.replace("\\", "/").rstrip("/")
    text = text.replace("\\", "/")
    return text.replace(root + "/", "") if root else text


def _names(text: str, path: str) -> bool:
    """Whether `text` holds this very path, or something under it."""
    return bool(path) and path in text and bool(_whole(path).search(text))


@lru_cache(maxsize=4096)
def _whole(path: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w./-])(?:\./)?{re.escape(path)}(?![\w.*-])")
