"""What someone who used the tool `reflect` should know. Without its folder in their home, there is nothing."""

import json
import shlex
from pathlib import Path

from rem_reflect.host import setting_edits
from rem_reflect.host.settings import SettingsError
from rem_reflect.store import notes
from rem_reflect.store.database import transaction

from .. import terminal
from ..context import Context

_FOLDER = ".claude-reflect"
_SHARED_KEYS = ("provider", "judge_model", "window_days", "language", "auto_apply")
_TOLD = "told how reflect differs"
_PROMPTS = (
    "reflect stored no prompts, apart from 300 characters of a correction. rem-reflect stores your prompts and "
    "the agent's closing words, redacted, on this machine. `rem-reflect config keep_prompts corrections` keeps "
    "as little as reflect did, but `learn` and `search` then see only corrections, commands and errors."
)


def notices(context: Context) -> list[str]:
    """The differences that the owner has not yet settled with a setting of their own."""
    folder = context.home.path / _FOLDER
    if not folder.is_dir():
        return []
    unset = {
        each.key: each.value for each in setting_edits.listing(context.store) if each.source == "default"
    }
    about_prompts = [_PROMPTS] if "keep_prompts" in unset else []
    return about_prompts + _about_config(folder / "config.json", unset)


def tell_once(context: Context) -> None:
    if notes.get(context.db, _TOLD) or not (due := notices(context)):
        return
    for notice in due:
        terminal.warn(notice)
    with transaction(context.db):
        notes.put(context.db, _TOLD, "yes")


def _about_config(path: Path, unset: dict[str, object]) -> list[str]:
    """The commands that carry its settings over. They are not run unasked, as some decide who is sent text."""
    try:
        theirs = json.loads(path.read_bytes())
    except FileNotFoundError:
        return []
    except (OSError, ValueError, RecursionError) as error:
        return [f"reflect's {path} is not used, and cannot be read: {error}."]
    if not isinstance(theirs, dict):
        return [f"reflect's {path} is not used, and holds no settings."]
    commands = [
        f"`rem-reflect config {key} {shlex.quote(setting_edits.spelt(theirs[key]))}`"
        for key in _SHARED_KEYS
        if key in unset and _is_change(key, theirs.get(key), unset[key])
    ]
    return (
        [f"reflect's {path} is not used. To keep its settings, run {', '.join(commands)}."]
        if commands
        else []
    )


def _is_change(key: str, value: object, default: object) -> bool:
    """Whether the setting can take this value, and it is not the default."""
    if not isinstance(value, str | int) or value == "":
        return False
    try:
        return setting_edits.parsed(setting_edits.key_named(key), str(value)) != default
    except SettingsError:
        return False
