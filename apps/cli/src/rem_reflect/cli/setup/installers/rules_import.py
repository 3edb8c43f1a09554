"""The line in the user's CLAUDE.md that loads learned-rules.md."""

import os
import re
from pathlib import Path

from msgspec import Struct

from rem_reflect import reminders

from ... import rule_places
from ...context import Context
from ...refusal import Refused
from . import contents, file_changes, ledger
from .change import Plan

# Claude Code follows no import inside a fence, a code span or a comment.
_INERT = re.compile(r"^ *(`{3,}|~{3,}).*?(?:^ *\1|\Z)|`[^`\n]*`|<!--.*?-->", re.DOTALL | re.MULTILINE)
_IMPORT = re.compile(r"(?<!\S)@((?:\\ |\S)+)")


class _Target(Struct, frozen=True):
    path: Path
    agent: str = rule_places.READER
    is_shared: bool = True


def is_imported(context: Context) -> bool:
    try:
        return _imports(context, contents.read(rule_places.user_instructions(context)) or b"")
    except Refused:
        return False


def adding(context: Context) -> Plan:
    """Nothing, until the line is of use."""
    if not (context.settings.judge or rule_places.learned_rules(context).exists()) or is_imported(context):
        return Plan()
    path, line = rule_places.user_instructions(context), _line(context)
    name = file_changes.shown(context, path)
    try:
        old = contents.read(path)
    except Refused as error:
        return Plan(refusals=[f"{name} is left alone: {error}. Add this line to it: {line}"])
    new = reminders.with_line(old or b"", line)
    if not _imports(context, new):
        return Plan(notes=[f"{name} ends inside a code block. Add this line outside it: {line}"])
    # Only whether the file was there matters, so the ledger holds none of its text.
    entry = ledger.Entry(rule_places.READER, path.name, ledger.digest(new), None if old is None else b"")
    return file_changes.plan(context, _Target(path), old, new, entry, f" to import learned rules ({line})")


def removing(context: Context) -> Plan:
    book, whole, usual = ledger.load(context.store), Plan(), rule_places.user_instructions(context)
    recorded = [Path(path) for path, entry in book.files.items() if entry.name == usual.name]
    for real, path in {each.resolve(): each for each in (*recorded, usual)}.items():
        entry = book.files.get(str(real))
        try:
            old = contents.read(path)
        except Refused as error:
            if entry:
                whole.refusals.append(f"{file_changes.shown(context, path)} is left alone: {error}.")
            continue
        if old:
            rest = reminders.without_line(old, _line(context))
            was_ours = not rest and entry is not None and entry.original is None
            whole.extend(file_changes.plan(context, _Target(path), old, None if was_ours else rest, None))
    return whole


def _line(context: Context) -> str:
    return "@" + Path(file_changes.shown(context, rule_places.learned_rules(context))).as_posix().replace(
        " ", "\\ "
    )


def _imports(context: Context, content: bytes) -> bool:
    folder, wanted = rule_places.user_instructions(context).parent, rule_places.learned_rules(context)
    for named in _IMPORT.findall(_INERT.sub(" ", "\n".join(reminders.lines_in(content)))):
        given = named.replace("\\ ", " ")
        path = context.home.path / given[2:] if given.startswith("~/") else folder / given
        if "\0" not in given and os.path.realpath(path) == os.path.realpath(wanted):
            return True
    return False
