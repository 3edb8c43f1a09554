"""The files that an edit tool changes, and the text that it adds to them."""

from .._model import FileEdit


def added_lines(old: str, new: str) -> str:
    """The lines of `new` that `old` does not have. A replacement repeats the lines around its change."""
    kept = set(old.splitlines())
    return "\n".join(line for line in new.splitlines() if line not in kept)


def patch_edits(patch: str) -> tuple[FileEdit, ...]:
    """The edits in the text of an `apply_patch` call. A moved file is edited under both names."""
    from rem_reflect import checks

    return tuple(FileEdit(edit.path, edit.added or "", edit.removed) for edit in checks.patch_edits(patch))
