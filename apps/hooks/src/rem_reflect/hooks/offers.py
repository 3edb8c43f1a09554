"""Telling an agent what waits in the queue, and asking it for offers."""

import os
import time

from rem_reflect import recall
from rem_reflect.host import hook_settings, session_log
from rem_reflect.store import recall_queries
from rem_reflect.store.bare_sqlite import Connection


def waiting_line(db: Connection, store: str, project: str, request: recall.Request) -> str:
    """The line that says how many proposals wait, or ""."""
    proposals, offers = (0, 0) if os.environ.get("SEMIMEM_DISABLE") else recall_queries.waiting(db, project)
    interactive = bool(offers) and _is_interactive(store, request.cwd)
    return recall.waiting(proposals, offers, "rem-reflect queue render", interactive=interactive)


def propose_lines(agent: str, request: recall.Request) -> str:
    """How to make an offer, or "" where no `.semimem.toml` asks for offers."""
    from rem_reflect.host import offer_config

    if os.environ.get("SEMIMEM_DISABLE") or (target := offer_config.default_target(request.cwd)) is None:
        return ""
    import shlex

    session = ["--session", request.session] if request.session else []
    return recall.how_to_propose(shlex.join(["--agent", agent, *session]), target)


def ask_for_offers(store: str, agent: str, request: recall.Request) -> str:
    """The request for offers if one is due, else "". The session's log records that it was made."""
    if request.continued or not request.session:
        return ""
    if (db := recall_queries.open_read_only(store)) is None:
        return ""
    import shlex

    from rem_reflect.host import offer_config

    log = session_log.of_session(store, agent, request.session)
    calls = recall_queries.calls_since(db, agent, request.session, recall.last_asked(log))
    due = recall.is_time_to_ask(log, calls, *offer_config.stop_thresholds(request.cwd))
    if due or calls is None:
        moment = "ask" if due else "stop"
        session_log.append(store, recall.Delivery(agent, request.session, moment, time.time(), ()))
    if not due:
        return ""
    session = shlex.join(["--session", request.session])
    interactive = _is_interactive(store, request.cwd)
    return recall.request_for_offers(f"--agent {agent} {session}", session, interactive=interactive)


def _is_interactive(store: str, cwd: str) -> bool:
    from rem_reflect.host import offer_config

    return offer_config.mode(cwd, hook_settings.offer_mode(store)) != "unattended"
