from typing import Annotated

import typer

from rem_reflect.proposals import KINDS, Proposal, Scope, check_of

from .. import options
from ..cloud.follow_up import after_verdict
from ..context import Context
from ..offers import intake
from ..offers.offer_targets import Targets
from ..refusal import Refused, granted
from ..setup.hook_offer import make_live
from ..verdicts import verdict_log
from ..verdicts.confirming import confirm_check, confirm_guard
from ..verdicts.verdict_text import print_verdict, print_verdicts, say_if_undeliverable


def command(
    ids: options.Ids,
    all_projects: Annotated[
        bool, typer.Option("--all-projects", help="Deliver it in every project.")
    ] = False,
    this_project: Annotated[
        bool, typer.Option("--this-project", help="Deliver it only in the project where it was learned.")
    ] = False,
    text: Annotated[str | None, typer.Option(help="Your own wording of the advice or reminder.")] = None,
    title: Annotated[str | None, typer.Option(help="Your own title for an offer.")] = None,
    guard: Annotated[
        bool | None, typer.Option(help="Also stop the bad command before it runs.", show_default=False)
    ] = None,
    trial: Annotated[
        bool | None,
        typer.Option(
            help="Withhold it from a random half of sessions, to see what it causes.", show_default=False
        ),
    ] = None,
    replace_line: Annotated[
        int | None,
        typer.Option(
            min=1, metavar="N", help="Put the reminder in place of the skill's Nth.", show_default=False
        ),
    ] = None,
    target: Annotated[str, typer.Option(help="Send an offer, or also a lesson, to this target.")] = "",
    ref: Annotated[str, typer.Option(help="Where in the target it goes.")] = "",
    force: Annotated[
        bool,
        typer.Option(
            "--force", help="Write an offer whose target has changed, or whose command may have run."
        ),
    ] = False,
    dry_run: options.DryRun = False,
    yes: options.Yes = False,
    as_json: options.Json = False,
) -> None:
    """Accept a proposal, so that agents are told it. Also spelt `approve`.

    Example: `rem-reflect accept L-3f9a1c --text "Run pnpm test, never npm test."`
    """
    if all_projects and this_project:
        raise typer.BadParameter("give --all-projects or --this-project, not both")
    scope: Scope | None = "all" if all_projects else "project" if this_project else None
    if len(ids) > 1 and (text is not None or title is not None or replace_line or target or ref):
        raise typer.BadParameter("--text, --title, --replace-line, --target and --ref take one id")
    context = Context()
    found = verdict_log.find_all(context.db, ids)
    shares = bool(target or ref) and found[0].kind != "offer"
    if shares:
        _check_sharing(context, found[0], target)
    for each in found:
        if guard and not (yes or dry_run):
            confirm_guard(each)
        elif not (yes or dry_run or as_json):
            confirm_check(each)
    seen = {each.id: check_of(each) for each in found}
    outcomes = verdict_log.decide_all(
        context,
        list(seen),
        "accept",
        checks_seen=seen,
        scope=scope,
        text=text and options.text_or_stdin(text),
        title=title,
        guard=guard,
        trial=trial,
        replace_line=replace_line,
        force=force,
        moved=("", "") if shares else (target, ref),
        dry_run=dry_run,
    )
    accepted = [each.proposal for each in outcomes]
    shared = intake.share(context, accepted[0], target, ref, dry_run=dry_run) if shares else None
    if not (shared and as_json):
        print_verdicts(context, outcomes, as_json, dry_run, as_list=len(ids) > 1)
    if shared:
        print_verdict(context, shared, as_json, dry_run)
    if dry_run:
        return
    if not as_json and (lessons := [each for each in accepted if each.kind == "lesson"]):
        say_if_undeliverable(context, lessons[0])
    make_live(context, accepted, yes=yes, as_json=as_json)
    for outcome in outcomes:
        after_verdict(context, outcome.proposal.status if outcome.changed else None)


def _check_sharing(context: Context, proposal: Proposal, target: str) -> None:
    if not KINDS[proposal.kind].can_be_shared:
        raise Refused(f"--target is for offers and lessons, and {proposal.id} is neither.")
    granted(Targets.needed(context).config.target_named(target))
