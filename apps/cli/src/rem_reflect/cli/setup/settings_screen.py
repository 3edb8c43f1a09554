"""The settings screen."""

from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import App, ComposeResult
from textual.binding import BindingType
from textual.widgets import DataTable, Footer, Static

from rem_reflect.host import setting_edits, settings
from rem_reflect.host.setting_edits import CurrentSetting, Key
from rem_reflect.host.settings import SettingsError

from ..context import Context
from ..dialogs import Edit, Pick, plain
from . import setting_notices

_STYLES = {"environment": "yellow", "file": "green", "default": "dim"}
_VALUE_WIDTH = 24


class SettingsApp(App[None]):
    CSS_PATH = "../screens.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        ("d", "default", "Back to the default"),
        ("q,escape", "quit", "Quit"),
    ]

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._cli_context, self._rows = context, list[CurrentSetting]()
        self._table, self._message = DataTable[Text](cursor_type="row"), Static(id="said")

    def compose(self) -> ComposeResult:
        yield Static(plain(f"Settings in {self._cli_context.store / settings.FILE_NAME}", "bold"), id="top")
        yield from (self._table, self._message, Footer())

    def on_mount(self) -> None:
        self._table.add_columns("Setting", "Value", "From", "Meaning")
        self._show_settings(plain("Enter changes a setting.", "dim"))

    def on_data_table_row_selected(self) -> None:
        shown = self._rows[self._table.cursor_row]
        key, current = setting_edits.key_named(shown.key), setting_edits.spelt(shown.value)
        question = f"{key.name}: {key.meaning}"
        dialog = Pick(question, key.choices, current) if key.choices else Edit(question, current)
        self.push_screen(dialog, partial(self._entered, key))

    def action_default(self) -> None:
        self._save(self._rows[self._table.cursor_row].key, None)

    def _entered(self, key: Key, text: str | None) -> None:
        if text is None:
            return
        try:
            value = setting_edits.parsed(key, text) if text.strip() else None
            value = setting_notices.to_save(self._cli_context, key.name, value)
        except SettingsError as error:
            self._message.update(plain(str(error), "red"))
            return
        if question := setting_notices.question(key.name, value):
            self.push_screen(Pick(question, ["no", "yes"]), partial(self._confirmed, key.name, value))
        else:
            self._save(key.name, value)

    def _confirmed(self, name: str, value: object, answer: str | None) -> None:
        if answer == "yes":
            self._save(name, value)

    def _save(self, name: str, value: object) -> None:
        try:
            setting_edits.put(self._cli_context.store, name, value)
            remarks = setting_notices.remarks(self._cli_context, name, value)
            self._show_settings(plain(" ".join([f"Saved {name}.", *remarks]), "green"))
        except (SettingsError, OSError) as error:
            self._message.update(plain(str(error), "red"))

    def _show_settings(self, message: Text) -> None:
        row, self._rows = self._table.cursor_row, setting_edits.listing(self._cli_context.store)
        self._table.clear()
        for each in self._rows:
            value = plain(
                setting_edits.spelt(each.value) or "-", "dim" if each.source == "default" else "bold"
            )
            value.truncate(_VALUE_WIDTH, overflow="ellipsis")
            source = plain(each.source, _STYLES[each.source])
            self._table.add_row(plain(each.key), value, source, plain(each.meaning))
        self._table.move_cursor(row=row)
        self._message.update(message)
