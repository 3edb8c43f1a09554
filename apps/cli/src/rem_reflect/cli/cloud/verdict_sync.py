"""Telling Sno the owner's verdicts. They are worked out from the verdict log, so a crash loses none."""

from returns.pipeline import is_successful
from returns.result import Result

from rem_reflect import sno
from rem_reflect.store import cloud, queue
from rem_reflect.store.cloud import HeldVerdict
from rem_reflect.store.database import Database, transaction

from ..context import Context
from . import client

_SECONDS = 20.0
# After this many, Sno is probably down, and the owner may be waiting.
_MOST_FAILURES = 2


def send_verdicts(context: Context) -> list[str]:
    """Sends the verdicts that Sno has not acknowledged. Returns a notice for each that failed."""
    db = context.db
    if not cloud.decided_items(db) and not cloud.held(db):
        return []
    with transaction(db):
        _queue_unsent_verdicts(db)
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
    verdict = (held.judgment_id, held.verdict, held.all_projects)
    return client.send(
        context,
        "verdict",
        sno.verdict_arguments(*verdict),
        about=held.item,
        timeout=_SECONDS,
        check=lambda stdout: sno.check_acknowledgment(stdout, *verdict),
    )


def _queue_unsent_verdicts(db: Database) -> None:
    """Queues the current verdict on each of Sno's items, unless Sno has acknowledged it."""
    for item, judgment_id in cloud.decided_items(db):
        verdict, all_projects = sno.verdict_to_send(queue.decisions(db, item))
        cloud.hold(db, HeldVerdict(judgment_id, item, verdict, all_projects))
