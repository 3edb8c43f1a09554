"""Giving an agent the lessons of the project that it works in."""

import shlex
import time

from rem_reflect import recall
from rem_reflect.host import folders, git, session_log
from rem_reflect.store import recalling

_BUDGET = 4000


def deliver(agent: str, event: str, request: recall.Request) -> str:
    """A session start brings every lesson; a prompt brings those that the session has not been offered."""
    store = folders.store()
    db = recalling.open_read_only(store)
    if db is None:
        return ""
    lessons = recalling.lessons(db, recalling.project_at(db, request.cwd, git.checkout_at(request.cwd)))
    if event == "prompt":
        shown = {each for d in session_log.of_session(store, agent, request.session) for each in d.ids}
        lessons = [lesson for lesson in lessons if lesson.id not in shown]
    where = ["--session", request.session or "unknown", "--agent", agent, "--cwd", request.cwd]
    block = recall.index(
        lessons, f"rem-reflect lesson ID {shlex.join(where)}", _BUDGET, recall.contract(agent).size
    )
    if block.ids and request.session:
        session_log.append(store, recall.Delivery(agent, request.session, event, time.time(), block.ids))
    return block.text
