from typing import Annotated

import typer

from rem_reflect.host import setting_edits, settings

from .. import options, terminal
from ..asking import confirm
from ..context import Context
from ..history import reflect_notices
from ..setup import setting_notices


def command(
    key: Annotated[str | None, typer.Argument(metavar="[KEY]", help="Such as `window_days`.")] = None,
    value: Annotated[str | None, typer.Argument(metavar="[VALUE]", help="Its new value.")] = None,
    unset: Annotated[bool, typer.Option("--unset", help="Go back to the default.")] = False,
    as_list: Annotated[bool, typer.Option("--list", help="Print the settings, even on a terminal.")] = False,
    yes: options.Yes = False,
    as_json: options.Json = False,
) -> None:
    """Show each setting and where it came from, or change one. On a terminal it opens a screen.

    Example: `rem-reflect config language ko`
    """
    if unset and (key is None or value is not None):
        raise typer.BadParameter("--unset takes a key and no value")
    context = Context()
    if key is None and not as_json:
        for notice in reflect_notices.notices(context):
            terminal.warn(notice)
    if key is None and not (as_list or as_json) and terminal.is_interactive():
        from ..setup.settings_screen import SettingsApp

        setting_edits.listing(context.store)  # Reports a broken file before the screen opens.
        SettingsApp(context).run()
        return
    named = setting_edits.key_named(key) if key else None
    if named and (unset or value is not None):
        _change(context, named.name, None if value is None else setting_edits.parsed(named, value), yes)
    shown = [each for each in setting_edits.listing(context.store) if not named or each.key == named.name]
    if as_json:
        terminal.print_json(shown[0] if named else shown)
        return
    rows = [(each.key, setting_edits.spelt(each.value) or "-", each.source, each.meaning) for each in shown]
    terminal.table(["setting", "value", "from", "meaning"], rows)
    terminal.say((f"File: {context.store / settings.FILE_NAME}", "dim"))


def _change(context: Context, key: str, value: object, yes: bool) -> None:
    value = setting_notices.to_save(context, key, value)
    if not yes and (question := setting_notices.question(key, value)):
        confirm(question)
    setting_edits.put(context.store, key, value)
    for remark in setting_notices.remarks(context, key, value):
        terminal.warn(remark)
