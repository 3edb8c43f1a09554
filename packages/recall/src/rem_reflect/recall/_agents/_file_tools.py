"""The file tools of pi, omp, OpenClaw, Hermes and Cursor, whose inputs differ mostly in their names."""

from .._model import FileEdit
from ._edits import patch_edits
from ._fields import text_at

_PATH = ("path", "file_path", "target_notebook")
_OLD = ("old_string", "oldText", "old_text")
_NEW = ("new_string", "newText", "new_text")
_WHOLE = ("content", "contents")
_HEX = frozenset("0123456789abcdefABCDEF")


def file_edits(given: object) -> tuple[FileEdit, ...]:
    """The edits in the input of a tool that writes, changes or deletes files."""
    patch = given if isinstance(given, str) else _first(given, ("input", "patch"))
    if patch:
        edits = patch_edits(patch) + _moved_files(patch) or _hashline_edits(patch)
    else:
        edits = _edits_of_one_file(given) if isinstance(given, dict) else ()
    # pi drops a leading `@`. omp also writes to addresses such as `local://plan.md`, which are no files.
    files = (edit for edit in edits if edit.path and "://" not in edit.path)
    return tuple(edit._replace(path=edit.path.removeprefix("@")) for edit in files)


def skill_read(given: object) -> str:
    """The name of the skill that a tool loads by reading, or "" if it reads anything else."""
    path = _first(given, _PATH).replace("\\", "/")
    if path.startswith("skill://"):
        name, _, inner = path.removeprefix("skill://").partition("/")
        return name if inner in ("", "SKILL.md") else ""
    folder, _, file = path.rpartition("/")
    return folder.rpartition("/")[2] if file == "SKILL.md" else ""


def _first(given: object, names: tuple[str, ...]) -> str:
    return next((text for name in names if (text := text_at(given, name))), "")


def _edits_of_one_file(given: dict[str, object]) -> tuple[FileEdit, ...]:
    path, listed = _first(given, _PATH), given.get("edits")
    if content := _first(given, _WHOLE):
        return (FileEdit(path, content, whole=True),)
    changes = listed if isinstance(listed, list) else [given]
    sides = [_new_and_old(change) for change in changes]
    added, removed = "\n".join(new for new, _ in sides), "\n".join(old for _, old in sides)
    new_names = (FileEdit(text_at(change, "rename")) for change in changes)
    return (FileEdit(path, added, removed), *new_names)


def _new_and_old(change: object) -> tuple[str, str]:
    """The text that one change adds, and the text that it removes. omp may give a diff, or all of a new file."""
    diff = text_at(change, "diff")
    if not diff:
        return _first(change, _NEW), _first(change, _OLD)
    if text_at(change, "op") == "create":
        return diff, ""
    new, old = ("\n".join(line[1:] for line in diff.splitlines() if line.startswith(sign)) for sign in "+-")
    return new, old


def _moved_files(patch: str) -> tuple[FileEdit, ...]:
    """Both names in each `*** Move File: old -> new` of a patch by Hermes."""
    moves = (line.partition(":")[2] for line in patch.splitlines() if line.startswith("*** Move File:"))
    return tuple(FileEdit(name.strip()) for move in moves for name in move.split("->"))


def _hashline_edits(patch: str) -> tuple[FileEdit, ...]:
    """The edits in omp's own format: `[PATH#TAG]` opens a file, `+` adds a line and `MV` renames."""
    files: list[tuple[str, list[str]]] = []
    for line in patch.splitlines():
        if line.startswith("[") and line.endswith("]"):
            files.append((_without_tag(line[1:-1]), []))
        elif files and line.startswith("MV "):
            files.append((line.removeprefix("MV "), []))
        elif files and line.startswith("+"):
            files[-1][1].append(line[1:])
    return tuple(FileEdit(path.strip().strip("\"'"), "\n".join(added)) for path, added in files)


def _without_tag(header: str) -> str:
    path, _, tag = header.rpartition("#")
    return path if path and len(tag) == 4 and _HEX.issuperset(tag) else header
