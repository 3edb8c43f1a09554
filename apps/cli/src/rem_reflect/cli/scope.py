"""Finding the project that the owner means."""

import os
from collections.abc import Iterable
from pathlib import PureWindowsPath

from rem_reflect.host import git, ssh
from rem_reflect.projects import FOLDER_PREFIX, is_excluded, projects_named
from rem_reflect.store import places, recall_queries, scope
from rem_reflect.store.database import Database

from .context import Context
from .refusal import Refused

_MAX_LISTED = 8


class UnknownProject(Refused):
    """A name or folder fits no project that the store knows."""


def project_at(db: Database, folder: str) -> str:
    folder = os.path.abspath(folder)
    return recall_queries.project_at(db, folder, git.checkout_at(folder), ssh.real_host)


def project_name(db: Database, project: str) -> str:
    """What people call a project: its id, or its folder's name if it has no remote."""
    folder = scope.top_folder(db, project) if project.startswith(FOLDER_PREFIX) else None
    # This kind of path takes either slash, and a history may come from another system.
    return PureWindowsPath(folder or "").name or project


def kept_project(context: Context, folder: str = ".") -> str:
    """The project of a folder that something is to be stored for."""
    project = project_at(context.db, folder)
    if is_excluded(
        os.path.abspath(folder), project, places.with_current_names(context.db, context.settings.exclude)
    ):
        raise Refused(f"{project} is in `exclude`, so nothing from it is kept.")
    return project


def project_named(db: Database, text: str, also: Iterable[str] = ()) -> str:
    """The project that `text` means: a folder in it, or an id that it has or had, its name, or a unique part.

    It is one that has sessions, or one of `also`.
    """
    known = list(dict.fromkeys([*scope.projects(db), *sorted(also)]))
    folder = os.path.abspath(os.path.expanduser(text))
    is_path = text.startswith((".", "~")) or os.path.isabs(text)
    at_folder = project_at(db, folder) if is_path or os.path.isdir(folder) else None
    matches = projects_named(text, known, is_path=is_path, at_folder=at_folder)
    if text not in known:
        former = {old: new for old, new in places.former_names(db).items() if new in known}
        if text in former or not matches:
            old_names = projects_named(text, list(former), is_path=is_path, at_folder=None)
            matches = sorted({former[old] for old in old_names})
    if not is_path and text not in known and at_folder not in known:
        named = [each for each in known if project_name(db, each) == text]
        matches = sorted({*named, *(each for each in matches if not named or each.endswith(f"/{text}"))})
    if len(matches) == 1:
        return matches[0]
    if matches:
        raise Refused(f"{text!r} fits several projects: {_listed(matches)}. Give more of the id.")
    advice = f"Known projects: {_listed(known)}." if known else "Run `rem-reflect collect` first."
    raise UnknownProject(f"No session belongs to the project {text!r}. {advice}")


def _listed(projects: list[str]) -> str:
    more = f" and {len(projects) - _MAX_LISTED} more" if len(projects) > _MAX_LISTED else ""
    return ", ".join(projects[:_MAX_LISTED]) + more
