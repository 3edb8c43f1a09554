"""Which project the owner means by a word or a path."""

from collections.abc import Sequence


def projects_named(text: str, known: Sequence[str], *, is_path: bool, at_folder: str | None) -> list[str]:
    """The known projects that `text` may mean. More than one means that it is ambiguous.

    `at_folder` is the project of the folder that `text` names, if there is one. A bare word is tried as a
    name first, because a folder of that name may belong to another project.
    """
    if text in known:
        return [text]
    matches = [] if is_path else _by_name(text.casefold(), known)
    if len(matches) != 1 and at_folder is not None and at_folder in known:
        return [at_folder]
    return matches


def _by_name(word: str, known: Sequence[str]) -> list[str]:
    """The projects whose id ends in `/word`, or else those whose id contains it."""
    containing = [project for project in known if word in project.casefold()]
    return [project for project in containing if project.casefold().endswith(f"/{word}")] or containing
