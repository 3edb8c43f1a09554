"""Applying Sno's reply to a run. Each item commits alone, and applying it again changes nothing."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import TypeVar

from returns.pipeline import is_successful

from rem_reflect import sno
from rem_reflect.sno import Reply, TraceSource, check_reply
from rem_reflect.store import cloud, judgments, notes, queue
from rem_reflect.store.database import Database, transaction

from ..context import Context
from ..learning import drafter
from ..refusal import Refused
from ..terminal import count
from . import reply_accounts, reply_edits, reply_lessons, reply_pages

__all__ = ["apply_reply", "check_reply"]

_T = TypeVar("_T")
_MOST_NAMED = 20


def apply_reply(
    context: Context, request: bytes, reply: Reply, places: Mapping[str, TraceSource], mode: str | None
) -> list[str]:
    """Stores the reply's items and returns notices for the run's output. Only a fault in the store raises."""
    db, judged = context.db, sno.check_links(reply)
    notices: list[str] = []
    if mode == "rem-enhanced":
        excluded = judgments.skipped_sessions(db)
        wanted = {trace: each for trace, each in places.items() if (each.agent, each.session) not in excluded}
        checked = sno.check_items(request, reply, wanted)
        judged = checked.value_or(judged)
        if not is_successful(checked):
            notices.append(f"Sno's judgments of {reply.run_id} were not used: the saved request is damaged.")
    skipped = list(judged.skipped)

    def apply(items: Iterable[_T], name: Callable[[_T], str], keep: Callable[[_T], str | None]) -> list[_T]:
        kept = []
        for item in items:
            try:
                if notice := keep(item):
                    notices.append(notice)
                kept.append(item)
            except Refused as refusal:
                skipped.append(f"{name(item)}: {str(refusal).rstrip('.')}")
        return kept

    skipped += _keep_links(db, judged)
    pages = apply(judged.pages, lambda page: f"page {page.id}", partial(reply_pages.keep, context))
    lessons = apply(
        judged.lessons, lambda lesson: f"lesson {lesson.id}", partial(reply_lessons.keep, context)
    )
    edits = apply(judged.edits, lambda edit: f"proposal {edit.id}", partial(reply_edits.stage, context))
    readings = apply(
        judged.readings,
        lambda reading: f"read judgment of {reading.lesson_id}",
        partial(reply_lessons.count_reading, db, reply.run_id),
    )
    with transaction(db):
        if mode == "rem-enhanced":
            kept = sno.Judgments((), pages, lessons, edits, readings)
            reply_accounts.keep(db, sno.account_of(reply, kept, wanted, context.now))
        if judged.local:
            notes.put_json(db, notes.SNO_LOCAL_SETTINGS, judged.local)
        if judged.lessons:
            drafter.rate(db, context.now)
    notices += [f"Skipped Sno's {each}." for each in skipped[:_MOST_NAMED]]
    if unnamed := skipped[_MOST_NAMED:]:
        notices.append(f"Skipped {count(len(unnamed), 'more item')} of Sno's reply.")
    return notices


def _keep_links(db: Database, judged: sno.Judgments) -> list[str]:
    """Stores which of Sno's judgments is about which of our items. Returns why any link was skipped."""
    skipped = []
    with transaction(db):
        kinds = {each.id: "lesson" if each.kind == "lesson" else "proposal" for each in queue.everything(db)}
        for link in judged.links:
            if kinds.get(link.local_id) != link.kind:
                skipped.append(f"link {link.judgment_id}: there is no such {link.kind} here")
            elif judgments.item_of(db, link.judgment_id) not in (None, link.local_id):
                skipped.append(f"link {link.judgment_id}: it already stands for another item")
            else:
                cloud.link(db, link.kind, link.local_id, link.judgment_id)
    return skipped
