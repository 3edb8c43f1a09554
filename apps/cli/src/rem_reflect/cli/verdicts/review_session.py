"""The state of the review screen. Each verdict is saved as it is given."""

from collections import Counter

from msgspec.structs import replace

from rem_reflect.projects import NO_PROJECT
from rem_reflect.proposals import KINDS, LessonDetail, Proposal, Scope, Verdict, check_of, detail_of
from rem_reflect.store import queue

from ..context import Context
from ..refusal import Refused
from ..scope import project_name
from . import verdict_log
from .verdict_text import about_rivals, notes_of


class Review:
    def __init__(self, context: Context, ids: list[str]) -> None:
        self.context, self.ids, self.place = context, ids, 0
        self.decided: list[Proposal] = []
        self._scopes: dict[str, Scope] = {}
        self._set_aside: set[str] = set()
        self._seen: Proposal | None = None
        self.move(0)

    @property
    def current(self) -> Proposal | None:
        """The proposal on screen, as it was when first shown, with the scope that the owner chose."""
        seen = self._seen
        return seen and replace(seen, scope=self._scopes.get(seen.id, seen.scope))

    def move(self, step: int) -> None:
        # A run may have merged one into another meanwhile.
        stored = set(queue.ids(self.context.db))
        self.ids = [each for each in self.ids if each in stored]
        self.place = min(max(self.place + step, 0), len(self.ids))
        self._seen = queue.get(self.context.db, self.ids[self.place]) if self.place < len(self.ids) else None

    def decide(
        self,
        verdict: Verdict,
        text: str | None = None,
        *,
        trigger: str | None = None,
        check: str | None = None,
    ) -> str:
        if (seen := self.current) is None:
            return ""
        try:
            stored = verdict_log.find(self.context.db, seen.id)
            has_unseen_words = not text and stored.advice != seen.advice
            has_unseen_check = check is None and check_of(stored) != check_of(seen)
            if verdict in ("accept", "pin") and (has_unseen_words or has_unseen_check):
                raise Refused(f"A run has just reworded {seen.id}. Read it again.")
            scope = seen.scope if verdict in ("accept", "pin") else None
            outcome = verdict_log.decide(
                self._fresh_context(), seen.id, verdict, scope=scope, text=text, trigger=trigger, check=check
            )
        except Refused:
            self.move(0)
            raise
        proposal, notes = outcome.proposal, []
        if outcome.changed:
            self.decided.append(proposal)
            notes = notes_of(proposal)[:1] + about_rivals(outcome)
            self._set_aside |= {each.id for each in outcome.rivals}
        self.move(1)
        while self._seen and self._seen.id in self._set_aside and self._seen.status == "rejected":
            self.move(1)
        return " ".join([f"{proposal.id}: {_status_word(proposal)}.", *notes])

    def change_scope(self) -> str:
        if (seen := self.current) is None:
            return ""
        if not KINDS[seen.kind].has_scope or (seen.project == NO_PROJECT and seen.scope == "all"):
            raise Refused(f"{seen.id} has no other scope.")
        self._scopes[seen.id] = "project" if seen.scope == "all" else "all"
        reach = project_name(self.context.db, seen.project) if seen.scope == "all" else "all projects"
        return f"If you accept it, it holds for {reach}."

    def undo(self) -> str:
        if not self.decided:
            raise Refused("You have given no verdict here yet. For earlier ones: rem-reflect undo")
        outcome = verdict_log.undo(self._fresh_context(), self.decided[-1].id)
        proposal = outcome.proposal
        self.decided.pop()
        self.move(self.ids.index(proposal.id) - self.place)
        return " ".join(
            [f"{proposal.id} is {proposal.status} again.", *notes_of(proposal), *about_rivals(outcome)]
        )

    def tally(self) -> str:
        counts = Counter(map(_status_word, {each.id: each for each in self.decided}.values()))
        return ", ".join(f"{number} {word}" for word, number in counts.items())

    def _fresh_context(self) -> Context:
        return Context(store=self.context.store, home=self.context.home)


def _status_word(proposal: Proposal) -> str:
    if detail_of(proposal, LessonDetail).pinned:
        return "pinned"
    return "postponed" if proposal.status == "tbd" else proposal.status
