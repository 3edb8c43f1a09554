"""Finding the project that the owner means."""

import os

from rem_reflect.host import git
from rem_reflect.projects import is_excluded
from rem_reflect.store import recall_queries, scope
from rem_reflect.store.database import Database

from .context import Context
from .refusal import Refused

_NAMED = 8


def project_at(db: Database, folder: str) -> str:
    folder = os.path.abspath(folder)
    return recall_queries.project_at(db, folder, git.checkout_at(folder))


def kept_project(context: Context, folder: str = ".") -> str:
    """The project of a folder that something is to be stored for."""
    project = project_at(context.db, folder)
    if is_excluded(os.path.abspath(folder), project, context.settings.exclude):
        raise Refused(f"{project} is in `exclude`, so nothing from it is kept.")
    return project


def project_named(db: Database, text: str) -> str:
    """`text` is a project's id, a folder in it, or a part of the id that no other has."""
    known = scope.projects(db)
    if text in known:
        return text
    folder = os.path.abspath(os.path.expanduser(text))
    is_path = text.startswith((".", "~")) or os.path.isabs(text)
    parts = [project for project in known if text.casefold() in project.casefold()]
    matches = [project for project in parts if project.casefold().endswith(f"/{text.casefold()}")] or parts
    # A bare word is first a name: a folder of that name here may belong to some other project.
    if is_path or (len(matches) != 1 and os.path.isdir(folder)):
        project = project_at(db, folder)
        if project in known:
            return project
    if len(matches) == 1 and not is_path:
        return matches[0]
    if matches and not is_path:
        raise Refused(f"{text!r} fits several projects: {_listed(matches)}. Give more of the id.")
    advice = f"Known projects: {_listed(known)}." if known else "Run `rem-reflect collect` first."
    raise Refused(f"No session belongs to the project {text!r}. {advice}")


def _listed(projects: list[str]) -> str:
    more = f" and {len(projects) - _NAMED} more" if len(projects) > _NAMED else ""
    return ", ".join(projects[:_NAMED]) + more
