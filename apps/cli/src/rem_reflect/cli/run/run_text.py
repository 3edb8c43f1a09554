"""A run's result on a terminal."""

from ..terminal import say
from ..verdicts import proposal_text
from .run_result import RunResult, headline, remarks, sections


def print_lessons(result: RunResult) -> None:
    say((headline(result), "bold"))
    say()
    for title, proposals in sections(result):
        if proposals is not result.proposals:
            say((title, "bold underline"))
        proposal_text.print_list(proposals, quotes=2 if proposals is result.proposals else 0)


def print_run(result: RunResult) -> None:
    print_lessons(result)
    for remark in remarks(result):
        say((remark, "dim"))
    say((f"Report: {result.report}", "dim"))
    if result.proposals:
        first, rest = result.proposals[0].id, result.pending - len(result.proposals)
        say("Next: ", (f"rem-reflect accept {first}", "bold"), " (or show, reject, tbd)")
        if rest:
            say(f"{rest:,} more: rem-reflect queue")
