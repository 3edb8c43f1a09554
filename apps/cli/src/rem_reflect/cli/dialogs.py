"""Dialogs that ask one question on top of a screen. Escape closes them with None."""

from collections.abc import Sequence
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical
from textual.message import Message
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import OptionList, Static, TextArea

from .terminal import harmless


def plain(text: str, style: str = "") -> Text:
    """Text for Textual that is shown as it is, and never read as markup."""
    return Text(harmless(text), style)


class _Dialog(ModalScreen[str | None]):
    BINDINGS: ClassVar[list[BindingType]] = [("escape", "dismiss(None)", "Cancel")]

    def __init__(self, question: str, field: Widget) -> None:
        super().__init__()
        self._question, self._field = question, field

    def compose(self) -> ComposeResult:
        hint = Static(plain("Enter confirms, Escape cancels", "dim"))
        yield Vertical(Static(plain(self._question, "bold")), self._field, hint, classes="dialog")


class _Lines(TextArea):
    class Entered(Message):
        pass

    async def _on_key(self, event: events.Key) -> None:
        if event.key in ("enter", "ctrl+j"):
            event.prevent_default()
            event.stop()
        if event.key == "enter":
            self.post_message(self.Entered())
        elif event.key == "ctrl+j":
            self.insert("\n")

    def on_mount(self) -> None:
        self.move_cursor(self.document.end)


class Edit(_Dialog):
    def __init__(self, question: str, text: str) -> None:
        self._lines = _Lines(harmless(text), highlight_cursor_line=False)
        super().__init__(question, self._lines)

    def on__lines_entered(self) -> None:
        self.dismiss(self._lines.text)


class Pick(_Dialog):
    def __init__(self, question: str, choices: Sequence[str], current: str = "") -> None:
        self._choices, options = choices, OptionList(*map(plain, choices))
        options.highlighted = choices.index(current) if current in choices else 0
        super().__init__(question, options)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.dismiss(self._choices[event.option_index])
