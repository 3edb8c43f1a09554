"""What came of an answer, on a terminal."""

from collections import Counter
from collections.abc import Sequence

from rem_reflect.learn import DroppedLesson

from ..terminal import count, say
from ..verdicts import proposal_text
from .answers import Outcome, Queued

_QUOTES = 2
_DROPS_SHOWN = 10


def print_outcome(outcome: Outcome, project_name: str) -> None:
    fresh = [each.proposal for each in outcome.lessons if each.fate in ("new", "replaced")]
    say((f"{project_name}: {count(len(fresh), 'new lesson')}", "bold"), (f"  {outcome.id}", "dim"))
    say()
    proposal_text.print_list(fresh, quotes=_QUOTES)
    _print_merges(outcome.lessons)
    _print_drops(outcome.dropped)
    if outcome.dropped_quotes:
        say(
            f"Dropped {count(outcome.dropped_quotes, 'quote')} that did not count, from lessons that have others."
        )
    for note in outcome.notes:
        say((note, "yellow"))
    if not outcome.read:
        say(("This history does not count as read, so the next `learn` has it again.", "yellow"))


def _print_merges(lessons: Sequence[Queued]) -> None:
    headings = {
        "added": "Merged {} into known ones, as evidence:",
        "rejected": "Left out {} that you had rejected:",
        "written": "Found {} already in your instruction files:",
    }
    for fate, heading in headings.items():
        if proposals := [each.proposal for each in lessons if each.fate == fate]:
            say(heading.format(count(len(proposals), "lesson")))
            for each in proposals:
                say((each.id, "cyan"), f"  {each.advice}", indent=2)
    if drafts := sum(len(each.replaces) for each in lessons):
        say(f"These lessons take the place of {count(drafts, 'draft')} made without a model.")


def _print_drops(dropped: Sequence[DroppedLesson]) -> None:
    if not dropped:
        return
    say(f"Dropped {count(len(dropped), 'lesson')}:")
    shown = [each for each in dropped if each.advice][:_DROPS_SHOWN]
    for each in shown:
        say(f"“{each.advice}” ", (each.reason, "dim"), indent=2)
    for reason, number in Counter(each.reason for each in dropped if each not in shown).most_common():
        say(f"{number:,} {'more' if shown else 'of them'}: ", (reason, "dim"), indent=2)
