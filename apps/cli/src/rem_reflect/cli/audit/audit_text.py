"""Audits on a terminal."""

import time

from rem_reflect import audit
from rem_reflect.audit import Audit, Example
from rem_reflect.checks import Check

from ..terminal import count, say
from .auditing import Audits, Rule
from .foresight import Foresight

MOST_EXAMPLES = 3
NO_CHECKS = "No lesson or instruction file has a check yet."
_QUOTE_WIDTH = 110
_STATUSES = {"pending": "offered", "tbd": "postponed", "review": "accepted, back in the queue"}
_OUTCOMES = {"denied": "denied", "blocked": "blocked by a hook", "failed": "failed"}


def print_audits(audits: Audits, project: str | None) -> None:
    # What stands between these marks is never taken for evidence, wherever it is pasted.
    say(("<rem-reflect>", "dim"))
    say((f"Checks replayed over {project or 'all projects'}", "bold"))
    for each in audits.results:
        say()
        say((each.rule.check.sentence, "bold cyan"), (f"  {origin(each.rule, project)}".rstrip(), "dim"))
        say(audit.about_breaks(each.rule.check, each.found), indent=2)
        _print_details(each.rule.check, each.found)
    if not audits.results:
        say(f"{NO_CHECKS} Try one: rem-reflect audit --check 'never edit `dist/**`'")
    if audits.unjudged:
        say()
        say(about_unjudged(audits.unjudged))
    say(("</rem-reflect>", "dim"))


def print_foresight(seen: Foresight) -> None:
    say()
    say((seen.summary, "bold"), indent=2)
    _print_details(seen.audited.rule.check, seen.audited.found)


def origin(rule: Rule, project: str | None) -> str:
    """Where the check comes from, with its project unless only one is shown."""
    status = rule.status and _STATUSES.get(rule.status, rule.status)
    return " · ".join(filter(None, (rule.id, status, rule.written_at, None if project else rule.project)))


def about_unjudged(number: int) -> str:
    return (
        f"{count(number, 'written rule')} in CLAUDE.md and AGENTS.md could not be judged. "
        "`rem-reflect learn` can turn written rules into checks."
    )


def example_text(check: Check, example: Example) -> str:
    quote = " ".join(example.quote.split()).replace("</rem-reflect>", "")
    quote = quote if len(quote) <= _QUOTE_WIDTH else quote[:_QUOTE_WIDTH] + "…"
    return f"finished after changing {quote or 'a file'}" if check.at_finish else quote


def example_place(example: Example) -> str:
    day = time.strftime("%Y-%m-%d", time.localtime(example.at))
    notes = (_OUTCOMES.get(example.outcome or ""), "you seem to have asked" if example.asked else None)
    return " · ".join(
        filter(None, (day, example.agent, f"{example.session[:8]} line {example.line}", *notes))
    )


def _print_details(check: Check, found: Audit) -> None:
    for warning in audit.warnings(found):
        say((warning, "yellow"), indent=2)
    for example in found.examples[:MOST_EXAMPLES]:
        say(example_text(check, example), indent=4)
        say((example_place(example), "dim"), indent=6)
