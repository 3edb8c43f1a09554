"""The files that a past edit changed, and the text that it added, from any agent's input."""

import re

from rem_reflect.recall import FileEdit, added_lines, patch_edits

from ._past import Step

_PATCH_START = re.compile(r"^\*\*\* (?:Add|Update|Delete) File: ", re.MULTILINE)
_PATCH_FIELDS = ("input", "patch", "cmd", "command")
_WHOLE_FIELDS = ("content", "contents", "new_source", "code_edit")
_OLD_AND_NEW_FIELDS = (("old_string", "new_string"), ("oldText", "newText"), ("old_text", "new_text"))
_ONE_FILE_TOOLS = (
    "edit", "write", "multiedit", "notebookedit", "editnotebook", "notebook", "strreplace", "delete",
    "write_file", "edit_file", "search_replace",
)  # fmt: skip


def may_name_more_files(step: Step) -> bool:
    """Whether the edit may have changed files besides the one that the store keeps."""
    return not step.text or step.tool.lower() not in _ONE_FILE_TOOLS


def edits_in(step: Step) -> tuple[FileEdit, ...] | None:
    """Each file with the text that it gained, or None if the call's input is missing or of an unknown form."""
    given = step.arguments or {}
    for name in _PATCH_FIELDS:
        value = given.get(name)
        text = "\n".join(map(str, value)) if isinstance(value, list) else value
        if isinstance(text, str) and _PATCH_START.search(text):
            return patch_edits(text)
    if step.text and step.tool.lower() == "delete":
        return (FileEdit(step.text),)
    changes = given.get("edits")
    added = [_added(each) for each in (changes if isinstance(changes, list) else [given])]
    if not step.text or None in added:
        return None
    return (FileEdit(step.text, "\n".join(filter(None, added))),)


def _added(change: object) -> str | None:
    if not isinstance(change, dict):
        return None
    for old, new in _OLD_AND_NEW_FIELDS:
        if isinstance(change.get(new), str):
            return added_lines(str(change.get(old) or ""), change[new])
    return next((change[name] for name in _WHOLE_FIELDS if isinstance(change.get(name), str)), None)
