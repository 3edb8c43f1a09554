"""The review screen: one proposal at a time, and one key for each verdict."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from typing import ClassVar

from rich.text import Text
from textual.app import App, ComposeResult
from textual.binding import BindingType
from textual.containers import VerticalScroll
from textual.widgets import Footer, Static

from rem_reflect.proposals import IN_FORCE, Verdict, check_of

from ..dialogs import Edit, plain
from ..refusal import Refused
from .review_card import card
from .review_session import Review


class ReviewApp(App[None]):
    CSS_PATH = "../screens.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        ("a", "decide('accept')", "Accept"),
        ("r", "decide('reject')", "Reject"),
        ("e", "edit", "Edit"),
        ("w", "when", "When"),
        ("c", "check", "Check"),
        ("s", "scope", "Scope"),
        ("p", "decide('tbd')", "Postpone"),
        ("i", "decide('pin')", "Pin"),
        ("x", "decide('retire')", "Retire"),
        ("u", "undo", "Undo"),
        ("b,left", "move(-1)", "Back"),
        ("n,right", "move(1)", "Skip"),
        ("q", "quit", "Quit"),
    ]

    def __init__(self, review: Review) -> None:
        super().__init__()
        self._review = review
        self._top, self._card, self._message = Static(id="top"), Static(id="card"), Static(id="said")
        self._page = VerticalScroll(self._card)

    def compose(self) -> ComposeResult:
        yield from (self._top, self._page, self._message, Footer())

    def on_mount(self) -> None:
        self._show()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Offers to pin only a lesson, and to retire only one that is in force."""
        shown = self._review.current
        if parameters not in (("pin",), ("retire",)):
            return True
        if shown is None or shown.kind != "lesson":
            return False
        return parameters == ("pin",) or shown.status in IN_FORCE

    def action_decide(self, verdict: Verdict, text: str | None = None) -> None:
        with self._showing_errors():
            self._message.update(plain(self._review.decide(verdict, text), "green"))

    def action_edit(self) -> None:
        if proposal := self._review.current:
            self.push_screen(Edit(f"Accept {proposal.id} in your own words", proposal.advice), self._edited)

    def action_when(self) -> None:
        if proposal := self._review.current:
            self.push_screen(Edit(f"Accept {proposal.id} for when…", proposal.trigger), self._trigger_edited)

    def action_check(self, typed: str | None = None, fault: str = "") -> None:
        if proposal := self._review.current:
            question = fault or f"Accept {proposal.id} with this check, or with none"
            self.push_screen(Edit(question, typed or check_of(proposal) or ""), self._check_edited)

    def action_scope(self) -> None:
        with self._showing_errors():
            self._message.update(plain(self._review.change_scope()))

    def action_undo(self) -> None:
        with self._showing_errors():
            self._message.update(plain(self._review.undo(), "yellow"))

    def action_move(self, step: int) -> None:
        with self._showing_errors():
            self._review.move(step)
            self._message.update("")

    def _edited(self, text: str | None) -> None:
        if text is not None:
            self.action_decide("accept", text)

    def _trigger_edited(self, trigger: str | None) -> None:
        if trigger is not None:
            with self._showing_errors():
                self._message.update(plain(self._review.decide("accept", trigger=trigger), "green"))

    def _check_edited(self, sentence: str | None) -> None:
        if sentence is None:
            return
        with self._showing_errors():
            try:
                said = self._review.decide("accept", check=sentence.strip() or "none")
            except Refused as refusal:
                self.action_check(sentence, str(refusal))
            else:
                self._message.update(plain(said, "green"))

    @contextmanager
    def _showing_errors(self) -> Iterator[None]:
        try:
            yield
        except (Refused, OSError, sqlite3.Error) as error:
            self._message.update(plain(str(error), "red"))
        self._show()

    def _show(self) -> None:
        review, proposal = self._review, self._review.current
        place = f"{review.place + 1} of {len(review.ids)}" if proposal else "the end"
        self._top.update(
            Text.assemble(("rem-reflect review", "bold"), f"  {place}  ", (review.tally(), "dim"))
        )
        done = plain("That was the last one. q leaves, u takes back a verdict, b looks again.")
        self._card.update(card(review.context, proposal) if proposal else done)
        self.refresh_bindings()
        self._page.scroll_home(animate=False)
