"""A rule is in learned-rules.md, or in its project's memory, for as long as it is accepted."""

from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from rem_reflect import reminders
from rem_reflect.host import files
from rem_reflect.host.files import Rewrite
from rem_reflect.proposals import IN_FORCE, Proposal

from .. import rule_places
from ..context import Context
from ..refusal import Refused
from ..setup.installers import rules_import
from ..skills import skill_files, skill_record
from ..verdict_options import Options
from . import rule_files

# Claude Code loads no more of MEMORY.md.
_INDEX_LINES = 200


class _Placed(Struct, frozen=True):
    place: str
    is_memory: bool
    advice: str


class _Plan(Struct, frozen=True):
    placed: _Placed | None
    rewrites: list[Rewrite]
    notes: list[str]

    @property
    def diff(self) -> str:
        return skill_files.diff_of(self.rewrites)


def enact(context: Context, before: Proposal, after: Proposal, options: Options) -> Proposal:
    plan = _plan(context, after, options)
    try:
        for path, old, _ in plan.rewrites:
            if old is not None:
                name = f"rule-{skill_record.digest(old)[:12]}-{path.name}"
                files.write_atomically(context.backups / name, old)
        files.rewrite_together(plan.rewrites)
    except OSError as error:
        raise Refused(f"The rule could not be written ({error}). Nothing was changed.") from error
    for path, old, _ in plan.rewrites:
        if old is None and path == rule_places.learned_rules(context):
            with suppress(OSError):
                path.chmod(0o600)
    record = {
        "placed": msgspec.to_builtins(plan.placed),
        "diff": plan.diff if plan.placed else "",
        "notes": [*skill_files.what_was_done(plan.rewrites), *plan.notes],
    }
    return replace(after, detail=after.detail | record)


def preview(context: Context, proposal: Proposal, options: Options) -> str:
    plan = _plan(context, proposal, options)
    return plan.diff + "".join(f"{note}\n" for note in plan.notes if plan.rewrites)


def _plan(context: Context, rule: Proposal, options: Options) -> _Plan:
    if options.replace_line is not None:
        raise Refused(f"--replace-line is for reminders, and {rule.id} is not one.")
    placed: _Placed | None = msgspec.convert(rule.detail.get("placed"), _Placed | None)
    wanted = _place(context, rule, placed) if rule.status in IN_FORCE else None
    going, coming = _pieces(rule, placed), _pieces(rule, wanted)
    rewrites, notes = [], []
    for path, piece in {each.path: each for each in (*going, *coming)}.items():
        old = new = skill_files.content(path)
        if rule_files.is_edited(old, piece, [each.text for each in (*going, *coming) if each.path == path]):
            if options.reworded and piece in coming:
                raise Refused(f"You have edited {rule.id} in {path}. Reword it there; nothing was changed.")
            notes.append(f"You have edited it in {path}, so that text stays as it is.")
            continue
        for each in going:
            if each.path == path and each not in coming:
                new = rule_files.without_piece(new, each)
        if piece in coming:
            new = rule_files.with_piece(new, piece)
            notes += _why_unread(context, path, new)
        if new != old:
            rewrites.append(Rewrite(path, old, new))
    plan = _Plan(wanted, rewrites, notes)
    if locked := next((each.path for each in rewrites if files.is_read_only(each.path)), None):
        raise Refused(
            f"{locked} is read-only, so nothing was changed. To make the change yourself:\n{plan.diff}"
        )
    return plan


def _place(context: Context, rule: Proposal, placed: _Placed | None) -> _Placed:
    if rule.scope == "all":
        return _Placed(str(rule_places.learned_rules(context)), False, rule.advice)
    if placed and placed.is_memory:
        return replace(placed, advice=rule.advice)
    if folder := rule_places.memory_folder(context, rule):
        return _Placed(str(folder), True, rule.advice)
    raise Refused(f"{rule.id} has no project that Claude Code keeps a folder for. Add --all-projects.")


def _pieces(rule: Proposal, placed: _Placed | None) -> list[rule_files.Piece]:
    if placed is None:
        return []
    return rule_files.pieces(
        rule.id, rule.trigger, placed.advice, Path(placed.place), is_memory=placed.is_memory
    )


def _why_unread(context: Context, path: Path, content: bytes | None) -> list[str]:
    if path == rule_places.learned_rules(context) and not rules_import.is_imported(context):
        return [
            "Your CLAUDE.md does not import learned-rules.md, so no session sees it. Run: rem-reflect setup"
        ]
    if path.name == rule_places.INDEX and len(reminders.lines_in(content or b"")) > _INDEX_LINES:
        return [
            f"Claude Code reads only {_INDEX_LINES} lines of {path}. Shorten it, or the rule goes unseen."
        ]
    return []
