"""The files that an edit tool changes, and the text that it adds to them."""

from .._model import FileEdit


def patch_edits(patch: str) -> tuple[FileEdit, ...]:
    """The edits in the text of an `apply_patch` call. A moved file is edited under both names."""
    from rem_reflect import checks

    return tuple(FileEdit(edit.path, edit.added or "", edit.removed) for edit in checks.patch_edits(patch))
