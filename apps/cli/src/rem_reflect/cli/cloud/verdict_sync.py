"""Telling Sno the owner's verdicts. What is owed follows from the verdict log, so a crash loses none."""

from returns.pipeline import is_successful
from returns.result import Result

from rem_reflect import sno
from rem_reflect.store import cloud, queue
from rem_reflect.store.cloud import HeldVerdict
from rem_reflect.store.database import Database, transaction

from ..context import Context
from . import client

_SECONDS = 20.0
# The owner may be waiting, and Sno is then most likely down.
_MOST_FAILURES = 2


def send_verdicts(context: Context) -> list[str]:
    """Sentences about those that stay held."""
    db = context.db
    if not cloud.decided_items(db) and not cloud.held(db):
        return []
    with transaction(db):
        _hold_what_is_owed(db)
    notices: list[str] = []
    for held in cloud.held(db):
        sent = _send(context, held)
        if is_successful(sent):
            cloud.acknowledge(db, held)
            continue
        if sent.failure().kind == "withheld":
            break
        cloud.count_try(db, held)
        notices.append(
            f"Sno was not told the verdict on {held.item} (judgment {held.judgment_id}): "
            f"{sent.failure().reason}. It stands here, and will be sent again."
        )
        if len(notices) == _MOST_FAILURES:
            break
    return notices


def _send(context: Context, held: HeldVerdict) -> Result[None, client.NotSent]:
    said = (held.judgment_id, held.verdict, held.all_projects)
    return client.send(
        context,
        "verdict",
        sno.verdict_arguments(*said),
        about=held.item,
        timeout=_SECONDS,
        check=lambda stdout: sno.check_acknowledgment(stdout, *said),
    )


def _hold_what_is_owed(db: Database) -> None:
    """Queues the current verdict on each of Sno's items, unless Sno has acknowledged it."""
    for item, judgment_id in cloud.decided_items(db):
        verdict, all_projects = sno.verdict_to_send(queue.decisions(db, item))
        cloud.hold(db, HeldVerdict(judgment_id, item, verdict, all_projects))
