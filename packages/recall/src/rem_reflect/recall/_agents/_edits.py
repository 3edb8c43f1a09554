"""The files that an edit tool changes, and the text that it adds to them."""

from .._model import FileEdit

_FILE_HEADERS = ("*** Add File: ", "*** Update File: ", "*** Delete File: ", "*** Move to: ")


def added_lines(old: str, new: str) -> str:
    """The lines of `new` that `old` does not have. A replacement repeats the lines around its change."""
    kept = set(old.splitlines())
    return "\n".join(line for line in new.splitlines() if line not in kept)


def patch_edits(patch: str) -> tuple[FileEdit, ...]:
    """The edits in the text of an `apply_patch` call. A moved file is edited under both names."""
    files: list[tuple[str, list[str]]] = []
    for line in patch.splitlines():
        if line.startswith(_FILE_HEADERS):
            files.append((line.partition(": ")[2].strip(), []))
        elif files and line.startswith("+"):
            files[-1][1].append(line[1:])
    return tuple(FileEdit(path, "\n".join(added)) for path, added in files)
