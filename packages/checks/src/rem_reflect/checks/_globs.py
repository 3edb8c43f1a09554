"""Matches paths against globs as `.gitignore` does, in time bounded by the product of their lengths."""

from functools import lru_cache

from rem_reflect import shell

_MAX_SPELLINGS = 64
_FOLDER = "/"  # Matches any name, and the empty one that ends a folder's path.


def is_windows(path: str) -> bool:
    return path[1:2] == ":" or path.startswith("\\\\")


def from_root(path: str, folder: str | None, root: str) -> str | None:
    """`path` from `root` with forward slashes, or None if it is outside or cannot be told."""
    path = path.removeprefix("\\\\?\\").replace("\\", "/")
    if root[1:2] == ":" and path[:3].lower() == f"/{root[0].lower()}/":
        path = f"{root[0]}:{path[2:]}"  # Git Bash writes `C:\x` as `/c/x`.
    # A file may have `$` in its name, which `folder_after` would take for a variable.
    full = shell.folder_after(folder, path.replace("$", "\0"))
    base = shell.folder_after("", root)
    if full is None or base is None:
        return None
    full = full.replace("\0", "$")
    if not base:
        return None if full.startswith(("/", "~", "../")) or full == ".." or is_windows(full) else full
    base = base.rstrip("/") + "/"
    start = (full + "/")[: len(base)]
    inside = start.lower() == base.lower() if is_windows(root) else start == base
    return full[len(base) :] if inside else None


def matches(glob: str, path: str, *, any_case: bool = False) -> bool:
    """Whether `glob` matches the file at `path` or a folder above it. A `path` that ends in `/` is a folder."""
    if any_case:
        glob, path = glob.lower(), path.lower()
    return any(_matches_names(parts, path.split("/")) for parts in _patterns(glob))


@lru_cache(maxsize=256)
def _patterns(glob: str) -> list[list[str]]:
    """The glob's spellings, each as one pattern for each name from the root."""
    found = []
    for each in _spellings(glob.replace("\\[", "[[]").replace("\\]", "]").replace("\\", "/")):
        parts = [part for part in each.split("/") if part not in ("", ".")]
        anywhere = ["**"] if "/" not in each.rstrip("/") else []
        inside = [_FOLDER] if each.endswith("/") else ["*"] if each.endswith("/**") else []
        found.append(anywhere + parts + inside)
    return found


def _spellings(glob: str) -> list[str]:
    """The globs that `{a,b}` stands for."""
    head, opened, rest = glob.partition("{")
    choices, closed, tail = rest.partition("}")
    if not (opened and closed and "," in choices):
        return [glob]
    endings = _spellings(tail)
    return [head + choice + ending for choice in choices.split(",") for ending in endings][:_MAX_SPELLINGS]


def _matches_names(parts: list[str], names: list[str]) -> bool:
    reached = [0]
    for part in parts:
        if part == "**":
            reached = list(range(reached[0], len(names) + 1))
        else:
            reached = [at + 1 for at in reached if at < len(names) and _matches_name(part, names[at])]
        if not reached:
            return False
    return True


def _matches_name(pattern: str, name: str) -> bool:
    if pattern in (name, _FOLDER):  # A name may have brackets, such as `[id]`.
        return True
    if not name:
        return False
    if "?" in pattern or "[" in pattern:
        from fnmatch import fnmatchcase  # It compiles a regular expression, which most hooks can do without.

        return fnmatchcase(name, pattern.replace("[^", "[!"))
    return "*" in pattern and shell.matches_stars(pattern, name)
