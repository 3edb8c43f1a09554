"""What a verdict on a rule does: accepting writes it to learned-rules.md or to the project's memory."""

from contextlib import suppress
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from rem_reflect import reminders
from rem_reflect.host import files
from rem_reflect.host.files import Rewrite
from rem_reflect.proposals import IN_FORCE, PlacedRule, Proposal, RuleDetail, detail_of, with_detail
from rem_reflect.reminders import RulePart

from .. import rule_places
from ..context import Context
from ..refusal import Refused
from ..setup.installers import rules_import
from ..skills import skill_files
from ..verdict_options import Options
from ..verdicts import intents

# Claude Code loads no more of MEMORY.md.
_INDEX_LINES = 200


class _RulePlan(Struct, frozen=True):
    placed: PlacedRule | None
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
                name = f"rule-{files.digest(old)[:12]}-{path.name}"
                files.write_atomically(context.backups / name, old)
        intents.rewrite(plan.rewrites)
    except OSError as error:
        raise Refused(f"The rule could not be written ({error}). Nothing was changed.") from error
    for path, old, _ in plan.rewrites:
        if old is None and path == rule_places.learned_rules(context):
            with suppress(OSError):
                path.chmod(0o600)
    detail = replace(
        detail_of(after, RuleDetail),
        placed=plan.placed,
        diff=plan.diff if plan.placed else "",
        notes=(*skill_files.what_was_done(plan.rewrites), *plan.notes),
    )
    return with_detail(after, detail)


def preview(context: Context, proposal: Proposal, options: Options) -> str:
    plan = _plan(context, proposal, options)
    return plan.diff + "".join(f"{note}\n" for note in plan.notes if plan.rewrites)


def _plan(context: Context, rule: Proposal, options: Options) -> _RulePlan:
    if options.replace_line is not None:
        raise Refused(f"--replace-line is for reminders, and {rule.id} is not one.")
    placed = detail_of(rule, RuleDetail).placed
    wanted = _place(context, rule, placed) if rule.status in IN_FORCE else None
    old_parts, new_parts = _parts(rule, placed), _parts(rule, wanted)
    rewrites, notes = [], []
    for path, part in (old_parts | new_parts).items():
        old = new = _read(path)
        our_texts = [parts[path].text for parts in (old_parts, new_parts) if path in parts]
        if reminders.is_rule_reworded(old, part, our_texts):
            if options.reworded and path in new_parts:
                raise Refused(f"You have edited {rule.id} in {path}. Reword it there; nothing was changed.")
            notes.append(f"You have edited it in {path}, so that text stays as it is.")
            continue
        if path in old_parts and old_parts[path] != new_parts.get(path):
            new = reminders.without_rule(new, old_parts[path], keep_if_emptied=path.is_symlink())
        if path in new_parts:
            new = reminders.with_rule(new, part)
            notes += _why_unread(context, path, new)
        if new != old:
            rewrites.append(Rewrite(path, old, new))
    plan = _RulePlan(wanted, rewrites, notes)
    if locked := next((each.path for each in rewrites if files.is_read_only(each.path)), None):
        raise Refused(
            f"{locked} is read-only, so nothing was changed. To make the change yourself:\n{plan.diff}"
        )
    return plan


def _place(context: Context, rule: Proposal, placed: PlacedRule | None) -> PlacedRule:
    if rule.scope == "all":
        return PlacedRule(str(rule_places.learned_rules(context)), False, rule.advice)
    if placed and placed.is_memory:
        return replace(placed, advice=rule.advice)
    if folder := rule_places.memory_folder(context, rule):
        return PlacedRule(str(folder), True, rule.advice)
    raise Refused(f"{rule.id} has no project that Claude Code keeps a folder for. Add --all-projects.")


def _parts(rule: Proposal, placed: PlacedRule | None) -> dict[Path, RulePart]:
    """The text that the rule has in each file when it is placed there."""
    if placed is None:
        return {}
    if not placed.is_memory:
        return {Path(placed.place): reminders.rule_line(rule.id, rule.trigger, placed.advice)}
    parts = reminders.rule_memory(rule.id, rule.trigger, placed.advice, index=rule_places.INDEX)
    return {Path(placed.place, name): part for name, part in parts.items()}


def _read(path: Path) -> bytes | None:
    """The file's bytes, or None if there is no such file. Refuses if they cannot be decoded."""
    content = skill_files.content(path)
    try:
        reminders.lines_in(content or b"")
    except UnicodeDecodeError as error:
        raise Refused(
            f"{path} is not valid {error.encoding}. Save it as UTF-8. Nothing was changed."
        ) from error
    return content


def _why_unread(context: Context, path: Path, content: bytes | None) -> list[str]:
    """A warning if Claude Code will not see the rule in this file; otherwise an empty list."""
    if path == rule_places.learned_rules(context) and not rules_import.is_imported(context):
        return [
            "Your CLAUDE.md does not import learned-rules.md, so no session sees it. Run: rem-reflect setup"
        ]
    if path.name == rule_places.INDEX and len(reminders.lines_in(content or b"")) > _INDEX_LINES:
        return [
            f"Claude Code reads only {_INDEX_LINES} lines of {path}. Shorten it, or the rule goes unseen."
        ]
    return []
