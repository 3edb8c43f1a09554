"""What Sno said about a run, in sentences for the reports. None of it decides anything."""

from collections.abc import Iterator, Mapping

from msgspec import Struct

from ._reply import Reply, TraceSource
from ._reply_items import CloudEdit, CloudLesson, CloudPage, Judgments
from ._reply_text import one_line

_MOST_LINES, _LONGEST_LINE = 40, 600


class Account(Struct, frozen=True):
    run_id: str
    at: float
    """When the reply was applied."""
    sections: dict[str, list[str]]
    """The lines under each title. No section is empty."""


def account_of(reply: Reply, kept: Judgments, places: Mapping[str, TraceSource], at: float) -> Account:
    """The reply's log entries and its ranking of the sessions in `places`, with the items that were `kept`."""
    readings = [
        f"{each.lesson_id} in session {places[each.trace_id].session}: followed {each.followed}, {each.effect}."
        for each in kept.readings
    ]
    sections = {
        "Log": [f"{half.harness}: {half.log_entry}" for half in reply.halves if half.log_entry.strip()],
        "Sessions that need attention": list(_attention(reply, places)),
        "Pages": [_page(each) for each in kept.pages],
        "Judgments": [*map(_lesson, kept.lessons), *map(_edit, kept.edits), *readings],
    }
    return Account(reply.run_id, at, {title: _limited(lines) for title, lines in sections.items() if lines})


def _attention(reply: Reply, places: Mapping[str, TraceSource]) -> Iterator[str]:
    """A line for each ranked session that was uploaded, in Sno's order."""
    for row in (row for half in reply.halves for row in half.attention):
        if not isinstance(row, dict) or not (source := places.get(str(row.get("trace_id")))):
            continue
        outcome, chance = row.get("jev_outcome"), row.get("fail_probability")
        said = [outcome] if isinstance(outcome, str) else []
        if isinstance(chance, int | float) and 0 <= chance <= 1:
            said.append(f"{chance:.0%} likely to have failed")
        yield f"{source.agent} session {source.session} in {source.project}: {', '.join(said) or 'not scored'}."


def _page(page: CloudPage) -> str:
    cause = page.fields.get("root_cause")
    parts = {
        "Summary": page.fields.get("summary"),
        "Class": page.fields.get("class"),
        "Cause": cause.get("fact") if isinstance(cause, dict) else cause,
        "Fix": page.fields.get("fix"),
    }
    said = [f"{name}: {text.rstrip('.')}." for name, text in parts.items() if text and isinstance(text, str)]
    return " ".join([f"{page.id}, withdrawn." if page.superseded else f"{page.id}.", *said])


def _lesson(lesson: CloudLesson) -> str:
    listed = "listed" if lesson.listed else "not listed"
    verified = "verified" if lesson.verified else "not verified"
    return f"{lesson.id}, {listed} and {verified}. When {lesson.trigger}: {lesson.advice}"


def _edit(edit: CloudEdit) -> str:
    what = {"no_action": "no change to a skill", "create": "a new skill"}.get(edit.kind, "an edit to a skill")
    return f"{edit.id}, {what}: {edit.summary}"


def _limited(lines: list[str]) -> list[str]:
    """The first lines, made safe to store, and a count of the others."""
    distinct = list(dict.fromkeys(lines))
    shown = [one_line(each, _LONGEST_LINE) for each in distinct[:_MOST_LINES]]
    return shown if len(shown) == len(distinct) else [*shown, f"And {len(distinct) - len(shown):,} more."]
