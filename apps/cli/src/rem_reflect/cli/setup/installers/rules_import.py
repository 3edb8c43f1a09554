"""The line in the user's CLAUDE.md that loads learned-rules.md."""

import os
import re
from collections.abc import Collection
from pathlib import Path

from msgspec import Struct

from rem_reflect import reminders
from rem_reflect.host.files import digest

from ... import rule_places
from ...context import Context
from ...refusal import Refused
from . import contents, file_changes, ledger
from .change import Plan

_SPAN_OR_COMMENT = re.compile(r"`[^`\n]*`|<!--.*?-->", re.DOTALL)
_IMPORT = re.compile(r"(?<!\S)@((?:\\ |\S)+)")


class _InstructionsFile(Struct, frozen=True):
    path: Path
    agent: str = rule_places.READER
    is_shared: bool = True


def is_imported(context: Context) -> bool:
    try:
        return _imports(context, contents.read(rule_places.user_instructions(context)) or b"")
    except Refused:
        return False


def plan_adding(context: Context, agents: Collection[str]) -> Plan:
    """The plan that adds the line. It is empty until the judge is on or there are learned rules."""
    is_needed = context.settings.judge or rule_places.learned_rules(context).exists()
    if rule_places.READER not in agents or not is_needed or is_imported(context):
        return Plan()
    path, line = rule_places.user_instructions(context), _line(context)
    name = file_changes.display_path(context, path)
    try:
        old = contents.read(path)
    except Refused as error:
        return Plan(refusals=[f"{name} is left alone: {error}. Add this line to it: {line}"])
    new = reminders.with_line(old or b"", line)
    if not _imports(context, new):
        return Plan(notes=[f"{name} ends inside a code block. Add this line outside it: {line}"])
    # Only whether the file was there matters, so the ledger holds none of its text.
    entry = ledger.Entry(rule_places.READER, path.name, digest(new), None if old is None else b"")
    return file_changes.plan(
        context, _InstructionsFile(path), old, new, entry, f" to import learned rules ({line})"
    )


def plan_removing(context: Context) -> Plan:
    result = Plan()
    installed, usual = ledger.load(context.store), rule_places.user_instructions(context)
    recorded = [Path(path) for path, entry in installed.files.items() if entry.name == usual.name]
    for real, path in {each.resolve(): each for each in (*recorded, usual)}.items():
        entry = installed.files.get(str(real))
        try:
            old = contents.read(path)
        except Refused as error:
            if entry:
                result.refusals.append(f"{file_changes.display_path(context, path)} is left alone: {error}.")
            continue
        if old:
            rest = reminders.without_line(old, _line(context))
            we_created_it = not rest and entry is not None and entry.original is None
            result.extend(
                file_changes.plan(
                    context, _InstructionsFile(path), old, None if we_created_it else rest, None
                )
            )
    return result


def _line(context: Context) -> str:
    """The import line. A space in its path needs a backslash."""
    path = Path(file_changes.display_path(context, rule_places.learned_rules(context))).as_posix()
    return "@" + path.replace(" ", "\\ ")


def _text_outside_code(content: bytes) -> str:
    """The text without code fences, code spans and comments, in which Claude Code ignores imports."""
    lines = reminders.lines_in(content)
    fenced = reminders.fenced_lines("\n".join(lines))
    unfenced = "\n".join(line for number, line in enumerate(lines) if number not in fenced)
    return _SPAN_OR_COMMENT.sub(" ", unfenced)


def _imports(context: Context, content: bytes) -> bool:
    """Whether instructions with this content import learned-rules.md."""
    folder, wanted = rule_places.user_instructions(context).parent, rule_places.learned_rules(context)
    for named in _IMPORT.findall(_text_outside_code(content)):
        given = named.replace("\\ ", " ")
        path = context.home.path / given[2:] if given.startswith("~/") else folder / given
        if "\0" not in given and os.path.realpath(path) == os.path.realpath(wanted):
            return True
    return False
