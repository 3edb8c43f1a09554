"""Follows changes of folder as text, without looking at a disk. Both kinds of slash separate folders."""

from ._patterns import lazy_pattern

_ROOT = lazy_pattern(r"(?:[A-Za-z]:)?/|~[^/]*+/?")
_MAX_LENGTH = 1024


def folder_after(start: str | None, target: str) -> str | None:
    """Where `cd target` leads from `start`, or None if that cannot be told.

    A result is relative only if both are, and `""` is the folder that they are relative to.
    """
    target = target.replace("\\", "/")
    if found := _ROOT.match(target):
        start, target = found[0], target[found.end() :]
    if start is None or "$" in target or "`" in target or "*" in target or len(start + target) > _MAX_LENGTH:
        return None
    start = start.replace("\\", "/")
    root = found[0] if (found := _ROOT.match(start)) else ""
    parts = list(filter(None, start[len(root) :].split("/")))
    for part in target.split("/"):
        if part == ".." and parts and parts[-1] != "..":
            parts.pop()
        elif part not in ("", "."):
            parts.append(part)
    return root.rstrip("/") + "/" + "/".join(parts) if root and parts else root or "/".join(parts)
