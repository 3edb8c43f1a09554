"""Slots that were written for a project by its name alone, before the store knew that project.

They are kept under the id `name:NAME`. A project of that name sees each until it has its own.
"""

from rem_reflect.projects import FOLDER_PREFIX

from .bare_sqlite import Connection
from .queries import beside

_SQL = beside(__file__)


def seed_named(name: str) -> str:
    return f"name:{name.casefold()}"


def seed_of(db: Connection, project: str) -> str:
    """The id of the slots that were written for the project's name: its repository's, or else its folder's."""
    path = project
    if project.startswith(FOLDER_PREFIX):
        path = db.execute(_SQL["folder"], (project,)).fetchone()[0] or project
    return seed_named(path.replace("\\", "/").rpartition("/")[2])
