"""Turns a past call of any agent into the event that a hook would have judged."""

import re
from collections.abc import Callable

from rem_reflect import shell
from rem_reflect.checks import Command, Edit, Event, Patch, Result, Skill
from rem_reflect.quotes import CUT

from ._past import PastSession, Step

RootOf = Callable[[str], str | None]
"""Gives the top of the checkout around a folder, or None if it is gone."""

_PATCH_START = re.compile(r"^\*\*\* (?:Add|Update|Delete) File: ", re.MULTILINE)
_PATCH_FIELDS = ("input", "patch", "patchText", "cmd", "command")
_WHOLE_FIELDS = ("content", "contents", "new_source", "code_edit", "file_text")
_OLD_AND_NEW_FIELDS = (
    ("old_string", "new_string"),
    ("oldString", "newString"),
    ("oldText", "newText"),
    ("old_text", "new_text"),
    ("old_str", "new_str"),
)
_ONE_FILE_TOOLS = (
    "edit", "write", "multiedit", "notebookedit", "editnotebook", "notebook", "strreplace", "delete",
    "write_file", "edit_file", "search_replace", "create", "str_replace_editor", "replace",
)  # fmt: skip


def event_of(step: Step, call: str, session: PastSession, root_of: RootOf) -> Event:
    """The event for a command, an edit or a skill."""
    folder = shell.folder_after(session.cwd, step.cwd) or session.cwd
    root = root_of(folder) or root_of(session.cwd) or session.cwd
    if step.kind == "skill":
        return Skill(step.text, call=call, root=root)
    if step.kind == "shell":
        powershell = step.tool.lower() == "powershell"
        return Command(step.text, call=call, root=root, folder=folder, powershell=powershell)
    if patch := _patch_in(step.arguments or {}):
        return Patch(patch, call=call, root=root, folder=folder)
    removed, added = _texts(step)
    return Edit(step.text, added, removed=removed, call=call, root=root, folder=folder)


def result_of(step: Step, call: str) -> Result:
    """How the call ended. One that was cut short did not do its work, and did not fail either."""
    if step.outcome in ("denied", "blocked", "interrupted"):
        return Result(None, call=call, ran=False)
    return Result(None if step.outcome is None else step.outcome == "ok", call=call)


def is_cut(step: Step) -> bool:
    """Whether the middle of a command is missing."""
    return step.kind == "shell" and step.arguments is None and CUT in step.text


def may_hide_files(step: Step, event: Event) -> bool:
    """Whether an edit may have changed files that `event` does not name."""
    if not isinstance(event, Edit):
        return False
    return not event.path or (event.added is None and step.tool.lower() not in _ONE_FILE_TOOLS)


def _patch_in(given: dict[str, object]) -> str | None:
    for name in _PATCH_FIELDS:
        value = given.get(name)
        text = "\n".join(map(str, value)) if isinstance(value, list) else value
        if isinstance(text, str) and _PATCH_START.search(text):
            return text
    return None


def _texts(step: Step) -> tuple[str, str | None]:
    """The text that an edit removed, and the text that it added or None if that is unknown."""
    if step.tool.lower() == "delete":
        return "", ""
    given = step.arguments or {}
    listed = given.get("edits")
    changes = [_change(each) for each in (listed if isinstance(listed, list) else [given])]
    known = [each for each in changes if each]
    if len(known) < len(changes):
        return "", None
    return "\n".join(old for old, _ in known), "\n".join(new for _, new in known)


def _change(given: object) -> tuple[str, str] | None:
    if not isinstance(given, dict):
        return None
    for old, new in _OLD_AND_NEW_FIELDS:
        if isinstance(given.get(new), str):
            return str(given.get(old) or ""), given[new]
    return next((("", given[name]) for name in _WHOLE_FIELDS if isinstance(given.get(name), str)), None)
