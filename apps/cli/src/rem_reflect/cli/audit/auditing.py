"""Finds the checks that apply to a project, and counts how often each was broken."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import asdict, replace

from rem_reflect import audit
from rem_reflect.audit import Audit, Replayed
from rem_reflect.checks import Check, parse
from rem_reflect.host import instructions
from rem_reflect.lessons import Instruction
from rem_reflect.proposals import IN_FORCE, LessonDetail, Proposal, WrittenRule, detail_of, written_rules
from rem_reflect.redaction import redact
from rem_reflect.store import history, past_sessions, queue
from rem_reflect.store.database import Database

from ..context import Context
from .replaying import Replayer

_AUDITED = (*IN_FORCE, "pending", "tbd")


class Rule(Struct, frozen=True):
    check: Check
    project: str | None
    """None if it holds in every project."""
    id: str | None = None
    status: str | None = None
    written_at: str | None = None
    """The instruction file and line that state it."""


class Audited(Struct, frozen=True):
    rule: Rule
    found: Audit

    def as_json(self) -> dict[str, object]:
        about = asdict(self.rule) | {"check": self.rule.check.sentence}
        return {"id": self.rule.id} | about | asdict(self.found) | {"warnings": audit.warnings(self.found)}


class Audits(Struct, frozen=True):
    results: list[Audited]
    """The most often broken first."""
    unjudged: int = 0
    """How many rules in instruction files have no check."""


def rule_of(proposal: Proposal) -> Rule | None:
    """A lesson's check, or None if it has none that parses."""
    check = parse(detail_of(proposal, LessonDetail).check or "")
    if proposal.kind != "lesson" or not isinstance(check, Check):
        return None
    return Rule(check, None if proposal.scope == "all" else proposal.project, proposal.id, proposal.status)


def audit_all(context: Context, project: str | None, since: float) -> Audits:
    """Every check that is accepted, waiting or written in an instruction file. No `project` means all."""
    rules, unjudged = list(_lessons_rules(context.db, project)), 0
    for name in [project] if project else history.projects(context.db, since):
        for line in _written_rules(context.db, name):
            check, place = parse(line.check or ""), f"{line.file}:{line.line}"
            same = (n for n, rule in enumerate(rules) if rule.check == check and rule.project in (None, name))
            if not isinstance(check, Check):
                unjudged += 1
            elif (known := next(same, None)) is None:
                rules.append(Rule(check, name, written_at=place))
            else:
                rules[known] = replace(rules[known], written_at=rules[known].written_at or place)
    return Audits(audit_rules(context, rules, project, since), unjudged)


def audit_rules(context: Context, rules: list[Rule], project: str | None, since: float) -> list[Audited]:
    replayer = Replayer(context)
    found: dict[Rule, list[Replayed]] = {rule: [] for rule in rules}
    for session in past_sessions.newest_first(context.db, project, since) if rules else ():
        if own := [rule for rule in rules if rule.project in (None, session.project)]:
            replayed = replayer.session([rule.check for rule in own], session, since)
            for rule, each in zip(own, replayed, strict=True):
                found[rule].append(each)
    results = [Audited(rule, audit.summed(sessions)) for rule, sessions in found.items()]
    return sorted(results, key=lambda each: (-(each.found.breaks or 0), -each.found.chances))


def _lessons_rules(db: Database, project: str | None) -> Iterator[Rule]:
    for proposal in queue.having(db, _AUDITED):
        if (rule := rule_of(proposal)) and (project is None or rule.project in (None, project)):
            yield rule


def _written_rules(db: Database, project: str) -> list[WrittenRule]:
    lines = instructions.lines(history.folders(db, project))
    lessons = [each for each in queue.having(db, _AUDITED) if each.project == project or each.scope == "all"]
    return written_rules([Instruction(file, number, redact(text)) for file, number, text in lines], lessons)
