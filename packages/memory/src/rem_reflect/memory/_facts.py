"""An entry, and the rules for writing one by hand.

Nothing is overwritten. An entry is retired for as long as an admitted entry supersedes it, so taking back the
later one brings back the earlier, in whatever order the verdicts come.
"""

from collections.abc import Sequence
from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace
from returns.result import Failure, Result, Success

Category: TypeAlias = Literal["episodic", "profile", "state", "task", "done", "removed"]
"""`done` and `removed` record the end of the task that they supersede."""
TEXT_LIMIT = 2000


class Entry(Struct, frozen=True, kw_only=True):
    id: str
    fact: str
    """The id of the first entry in its line of corrections."""
    project: str
    scope: Literal["project", "all"] = "project"
    text: str
    category: Category = "episodic"
    subject: str = ""
    spelling: str = ""
    """The subject's name as it was said."""
    attribute: str = ""
    importance: float = 0.7
    said_at: float
    valid_from: float | None = None
    valid_until: float | None = None
    author: str
    session: str = ""
    proposal: str | None = None
    """The id of the proposal whose verdict decides whether the entry is admitted."""
    standing: Literal["admitted", "waiting", "rejected", "parked"] = "admitted"
    """`parked` was captured, but has too little support in the session to be proposed."""
    successor: str | None = None

    @property
    def is_about_a_task(self) -> bool:
        return self.category in ("task", "done", "removed")

    @property
    def state(self) -> str:
        if self.standing != "admitted":
            return self.standing
        return "retired" if self.successor else "current"


class WriteRefusal(Struct, frozen=True):
    line: str
    """What an agent is told."""
    reason: str = ""


Refusal = WriteRefusal  # Its name in 0.1.0.


def plain(text: str) -> str:
    """The form in which two texts count as the same."""
    return " ".join(text.casefold().split()).rstrip(".。")


def remembered(new: Entry, same_text: Sequence[Entry]) -> Result[Entry, WriteRefusal]:
    """`new`, or the entry that already says it."""
    if refusal := _text_refusal(new.text):
        return Failure(refusal)
    reaching = [each for each in same_text if "all" in (each.scope, new.scope) or each.project == new.project]
    wide_enough = (each for each in reaching if each.scope == "all" or new.scope == "project")
    for each in sorted(wide_enough, key=lambda each: each.state != "current"):
        if each.state == "current" or (each.state in ("waiting", "rejected") and new.standing == "waiting"):
            return Success(each)
        if each.state == "retired":
            return Failure(_repeats_retired(each))
    return Success(new)


def corrected(old: Entry, new: Entry, same_text: Sequence[Entry]) -> Result[Entry, WriteRefusal]:
    """The entry that replaces `old`: a copy of it with the id, text, time and author of `new`."""
    if refusal := _text_refusal(new.text):
        return Failure(refusal)
    if old.standing != "admitted" or old.is_about_a_task:
        what = old.category if old.standing == "admitted" else old.standing
        return Failure(WriteRefusal("invalid-input", f"{old.id} is a {what} entry, and cannot be corrected."))
    if old.successor:
        advice = "Nothing was written. Read that entry, and correct it if it is still wrong."
        return Failure(WriteRefusal(f"already-superseded: superseded by {old.successor}", advice))
    if new.text == old.text:
        return Failure(WriteRefusal(f"unchanged: {old.id} already says that"))
    for each in same_text:
        if each.id != old.id and each.state == "current":
            return Failure(WriteRefusal(f"duplicate: the current entry {each.id} says that"))
        if each.state == "retired":
            return Failure(_repeats_retired(each))
    own = {name: getattr(new, name) for name in ("id", "text", "said_at", "author", "session", "standing")}
    return Success(replace(old, **own, proposal=None, valid_from=None, valid_until=None))


def _text_refusal(text: str) -> WriteRefusal | None:
    if not text.strip():
        return WriteRefusal("invalid-input", "The text is blank.")
    if len(text) > TEXT_LIMIT:
        return WriteRefusal(
            "invalid-input", f"The text has {len(text):,} characters; the limit is {TEXT_LIMIT:,}."
        )
    return None


def _repeats_retired(entry: Entry) -> WriteRefusal:
    advice = f"If it holds again, the owner can run `rem-reflect memory restore {entry.id}`."
    return WriteRefusal(
        f"duplicate: the retired entry {entry.id} says that; superseded by {entry.successor}", advice
    )
