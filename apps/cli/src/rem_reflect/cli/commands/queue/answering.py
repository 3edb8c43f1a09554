from typing import Annotated

import typer
from msgspec.structs import asdict

from rem_reflect import proposals

from ... import caller, options, own_project, terminal
from ...cloud.follow_up import after_verdict
from ...context import Context
from ...offers import offer_text, shown_lists
from ...refusal import Refused, granted
from ...scope import project_at
from ...verdicts import verdict_log
from ...verdicts.proposal_json import described
from ...verdicts.verdict_text import print_verdict, verdict_json
from .listing import Session, States, selected

_LONGEST_LIST = 20


def render(
    ids: Annotated[list[str] | None, typer.Argument(metavar="[ID]...", help="Only these.")] = None,
    status: States = "pending",
    session: Session = "",
    as_json: options.Json = False,
) -> None:
    """Print what waits in this project as a numbered list, offers first, for an agent to pass on.

    Example: `rem-reflect queue render --session 01a2`
    """
    context = Context()
    project = project_at(context.db, ".")
    here = [
        p for p in selected(context, status, session) if session or p.project == project or p.scope == "all"
    ]
    here = own_project.readable(context.db, here)
    # Offers come first, oldest first. The rest keep their order.
    here.sort(key=lambda each: (0, each.created_at) if each.source == "offer" else (1, 0))
    named = [own_project.checked(context.db, verdict_log.find(context.db, each)) for each in ids or ()]
    listed = named or here[:_LONGEST_LIST]
    shown = proposals.numbered_list(listed, project, session or caller.session())
    shown_lists.save(context.db, shown)
    if as_json:
        rows = [asdict(described(context.db, each)) for each in listed]
        terminal.print_json([row | {"number": n, "list": shown.name} for n, row in enumerate(rows, 1)])
        return
    for line in offer_text.numbered(listed, shown.name) if listed else ["Nothing waits."]:
        terminal.say(line)
    if not ids and len(here) > len(listed):
        terminal.say(f"{len(here) - len(listed):,} more wait in `rem-reflect review`.")


def answer(
    words: Annotated[list[str], typer.Argument(metavar="ANSWER", help="Such as `1 y, 2-4 n, 5 edit: text`.")],
    name: Annotated[str, typer.Option("--list", help="The list's name; else the latest one here.")] = "",
    session: Annotated[str, typer.Option(help="The session that was shown the list.")] = "",
    dry_run: options.DryRun = False,
    as_json: options.Json = False,
) -> None:
    """Give verdicts by the numbers of the list that `render` showed.

    Example: `rem-reflect queue answer "1 y, 2 n, 3 edit: Deploy with ./ship."`
    """
    context = Context()
    lists, project = shown_lists.newest_first(context.db), project_at(context.db, ".")
    shown = granted(proposals.list_answered(lists, project, session or caller.session(), name))
    results, decided, refused = [], [], False
    for each in granted(proposals.read_answers(options.text_or_stdin(" ".join(words)), len(shown.items))):
        try:
            outcome = _decide(context, shown, each, dry_run)
        except Refused as refusal:
            refused = True
            terminal.warn(f"rem-reflect: {each.number}: {refusal}")
            continue
        decided.append(outcome.proposal)
        results.append(verdict_json(context, outcome, dry_run) | {"number": each.number})
        if not as_json:
            print_verdict(context, outcome, False, dry_run)
        if not dry_run:
            after_verdict(context, outcome.proposal.status if outcome.changed else None)
    if as_json:
        terminal.print_json(results)
    if not dry_run:
        from ...setup.hook_offer import make_live  # Listing the queue need not load the installers.

        make_live(context, decided, as_json=as_json)
    raise typer.Exit(refused)


def _decide(
    context: Context, shown: proposals.NumberedList, given: proposals.Answer, dry_run: bool
) -> verdict_log.Outcome:
    key, _ = shown.items[given.number - 1]
    if proposals.accepts_unseen_words(shown, given, verdict_log.find(context.db, key)):
        raise Refused(f"{key} has been reworded since it was shown. Show the list again.")
    return verdict_log.decide(context, key, given.verdict, text=given.text, dry_run=dry_run)
