"""What one tool call shows about one mistake.

- `repeat`: it made the mistake.
- `clean`: it could have, and did not.
- `caught`: a guard stopped it.
- `worked`: it did what the lesson warns against, and that succeeded.
- None: it shows nothing, and does not count as a chance to make the mistake.
"""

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
_MISSING_FILE = re.compile(r"no such file|not exist|not found|cannot find|can't (?:open|read|cd)|enoent")
_STOPPED = ("denied", "blocked")
_HABIT_CUES = {
    "shell:stale-cd": re.compile(r"\bcd "),
    "shell:glob": re.compile(r"[*?\[]"),
    "shell:bang": re.compile("!"),
    "shell:chain": re.compile(r"&&|\|\||;"),
    "shell:sed": re.compile(r"\bsed "),
}


def tool_output(call: Call) -> str:
    """The call's output in lower case, without the lessons that hooks injected, which may quote the error."""
    first, *rest = call.output.split(_OPEN)
    return (first + "".join(part.partition(_CLOSE)[2] for part in rest)).lower().strip()


def is_caught(call: Call) -> bool:
    """Whether one of our guards or checks stopped the call."""
    return call.outcome != "ok" and _GUARD in tool_output(call)


@lru_cache(maxsize=4096)
def fix_program(fix: str) -> tuple[str, ...]:
    """The leading words of the working command, up to its first option or placeholder."""
    commands = shell.split(_PLACEHOLDER.sub("*", fix))
    return tuple(takewhile(_NAME.fullmatch, commands[-1].words[:3])) if commands else ()


def is_obeyed_by_doing_nothing(signature: Signature) -> bool:
    """Whether the lesson only forbids a call. Then any work at all was a chance to break it."""
    if not signature.key.startswith("blocked:") or signature.fix:
        return False
    return signature.wrong == signature.program[-1:] if signature.program else not signature.path


def mistakes_in(call: Call, signature: Signature) -> list[shell.Invocation]:
    """The commands of the call that make the signature's mistake, as a guard sees them."""
    words = signature.program, signature.wrong, signature.missing
    mistake = shell.Mistake(*words, key=signature.key, error=signature.error, fix=signature.fix)
    return mistake.made_in(call.target)


def _is_near(folder: str | None, call: Call, cwd: str) -> bool:
    """Whether a command's folder is the session's `cwd`, under it or above it."""
    start = shell.folder_after(cwd, call.cwd or "")
    path = None if folder is None else shell.folder_after(start, folder)
    if path is None:
        return False
    path, own = path.rstrip("/") + "/", cwd.replace("\\", "/").rstrip("/") + "/"
    if path.startswith("~/"):
        # The home folder is not recorded, so it may be any folder above the session's.
        path = own[: max(own.find("/" + path.split("/")[1] + "/"), 0)] + path[1:]
    return path.startswith(own) or own.startswith(path)


def of_command(call: Call, signature: Signature, cwd: str = "") -> Sign | None:
    """What the call shows about a lesson on a shell command. Away from the session's `cwd`, nothing."""
    if made := mistakes_in(call, signature):
        counts = not cwd or is_caught(call) or any(_is_near(each.folder, call, cwd) for each in made)
        return _of_matching_command(call, signature) if counts else None
    if call.outcome is None and not signature.can_guard:
        # Without a result a repeat cannot be seen, so counting clean uses would bias the rate.
        return None
    used = shell.matches(call.target, signature.program) or shell.matches(
        call.target, fix_program(signature.fix)
    )
    return "clean" if used else None


def _of_matching_command(call: Call, signature: Signature) -> Sign | None:
    if is_caught(call):
        return "caught"
    if call.outcome is None:
        return "repeat" if signature.can_guard else None
    if _went_wrong(call, signature):
        return "repeat"
    if not signature.can_guard:
        return "clean" if call.outcome in ("ok", "failed") else None
    clearly_succeeded = call.outcome == "ok" and not call.output and not _MASKS_STATUS.search(call.target)
    return "worked" if clearly_succeeded else None


def _went_wrong(call: Call, signature: Signature) -> bool:
    if signature.key.startswith("blocked:"):
        return call.outcome in _STOPPED
    if not signature.error:
        return call.outcome == "failed" or (call.outcome == "ok" and bool(tool_output(call)))
    # Shells word a missing program differently, but agree on its status.
    absent = call.exit_code == 127 and "not found" in signature.error
    return absent or signature.error.lower() in tool_output(call)


def of_habit(call: Call, signature: Signature) -> Sign | None:
    """What the call shows about a shell mistake that belongs to no program, and is known by its error."""
    if call.outcome not in ("ok", "failed") or is_caught(call):
        return None
    output = tool_output(call) if call.output else ""
    if signature.error:
        if signature.error.lower() in output:
            return "repeat"
    elif any("cd:" in line and _MISSING_FILE.search(line) for line in output.splitlines()):
        return "repeat"
    cue = _HABIT_CUES.get(signature.key)
    return "clean" if cue is None or cue.search(call.target) else None


def of_path(call: Call, signature: Signature, cwd: str) -> Sign | None:
    """What the call shows about a lesson on a wrong path."""
    if is_caught(call):
        return None
    text = _relative_target(call, cwd)
    right = signature.fix.rstrip("*/")
    uses_right = right in text if signature.fix.endswith("*") else _mentions_path(text, right)
    if not _mentions_path(text, signature.path) or (uses_right and right.startswith(signature.path + "/")):
        return "clean" if uses_right else None
    if call.outcome is None:
        return "repeat" if call.kind == "read" else None
    if _MISSING_FILE.search(tool_output(call)):
        return "repeat"
    return "worked" if call.outcome == "ok" and call.kind in ("read", "edit") else None


def of_tool(call: Call, signature: Signature, cwd: str) -> Sign | None:
    """What the call shows about a lesson on a tool other than the shell."""
    if call.outcome is None or is_caught(call):
        return None
    if not signature.key.startswith("blocked:"):
        if _went_wrong(call, signature):
            return "repeat"
        return "clean" if call.outcome in ("ok", "failed") else None
    if signature.path and not _mentions_path(_relative_target(call, cwd), signature.path):
        return "clean"
    if call.outcome in _STOPPED:
        return "repeat"
    return "worked" if call.outcome == "ok" else None


def _relative_target(call: Call, cwd: str) -> str:
    """The call's target, with forward slashes and with paths relative to `cwd`."""
    text = f"{call.target} {call.arguments}" if call.kind == "search" else call.target
    root = cwd.replace("\\", "/").rstrip("/")
    text = text.replace("\\", "/")
    return text.replace(root + "/", "") if root else text


def _mentions_path(text: str, path: str) -> bool:
    """Whether `text` holds this very path, or something under it."""
    return bool(path) and path in text and bool(_path_pattern(path).search(text))


@lru_cache(maxsize=4096)
def _path_pattern(path: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w./-])(?:\./)?{re.escape(path)}(?![\w.*-])")
