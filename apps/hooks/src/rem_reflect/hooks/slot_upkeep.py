"""With slots on, the end of a turn brings three of them up to date."""

import time

from rem_reflect import memory, recall
from rem_reflect.host import git, ssh
from rem_reflect.store import recall_queries, slots
from rem_reflect.store.database import Database


def keep_slots_current(db: Database, agent: str, request: recall.Request) -> None:
    """Updates the automatic slots from this session's work. Call it inside a transaction."""
    root = git.working_tree(request.cwd) or request.cwd
    if request.cwd and (work := slots.work(db, agent, request.session, time.strftime("%Y-%m-%d"), root)):
        project = recall_queries.project_at(db, request.cwd, git.checkout_at(request.cwd), ssh.real_host)
        for slot in memory.kept_current(memory.visible(slots.stored(db, project), project), work):
            slots.save(db, slot)
