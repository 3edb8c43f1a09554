import os
from typing import Annotated

import typer
from msgspec.structs import asdict, replace

from rem_reflect.proposals.offers import Kind, Offer

from .. import caller, options, terminal
from ..context import Context
from ..offers import intake
from ..offers.importers import import_log
from ..offers.offer_evidence import find_evidence
from ..offers.offer_targets import Targets
from ..verdicts import verdict_log
from ..verdicts.proposal_json import described
from ..verdicts.verdict_text import print_verdict


def command(
    title: Annotated[str, typer.Option(help="A short name for it, on one line.")],
    text: Annotated[str, typer.Option(help="What to remember, for a stranger to read; `-` reads stdin.")],
    kind: Annotated[Kind, typer.Option(help="What sort of thing it is.")] = "fact",
    target: Annotated[str, typer.Option(help="One of `queue targets`.")] = "",
    ref: Annotated[str, typer.Option(help="Where in the target it goes.")] = "",
    evidence: Annotated[str, typer.Option(help="Exact words from the session that show it.")] = "",
    agent: Annotated[str, typer.Option("--agent", "--harness", help="Who offers it.")] = "",
    session: Annotated[str, typer.Option(help="The session that it comes from.")] = "",
    all_projects: Annotated[bool, typer.Option("--all-projects", help="Offer it for every project.")] = False,
    queue: Annotated[
        bool, typer.Option("--queue", help="Forbid --accept. Agents may run this form.")
    ] = False,
    accept: Annotated[bool, typer.Option("--accept", help="Accept it too, as the owner has asked.")] = False,
    dry_run: options.DryRun = False,
    as_json: options.Json = False,
) -> None:
    """Offer something to remember. With no .semimem.toml it becomes a lesson.

    Example: `rem-reflect propose --title "Staging deploys" --text "Deploy with ./ship --staging."`
    """
    if queue and accept:
        raise typer.BadParameter("give --queue or --accept, not both")
    context, session = Context(), session or caller.session()
    if targets := Targets.here(context):
        import_log(context, targets)
    cited = find_evidence(context, session, evidence)
    agent = agent or os.environ.get("SEMIMEM_AGENT") or caller.agent() or "agent"
    offer = Offer(kind, agent, session, evidence, checked=bool(cited), target=target, ref=ref)
    proposal = intake.drafted(context, targets, title, options.text_or_stdin(text), offer)
    proposal = replace(proposal, scope="all" if all_projects else "project")
    if dry_run:
        outcome = verdict_log.previewed(
            context, replace(proposal, status="accepted" if accept else "pending")
        )
        print_verdict(context, outcome, as_json, dry_run)
        return
    proposal, is_new = intake.enqueue(context, targets, proposal, cited)
    if accept:
        print_verdict(context, verdict_log.decide(context, proposal.id, "accept"), as_json)
    elif as_json:
        terminal.print_json(asdict(described(context.db, proposal)) | {"new": is_new})
    else:
        terminal.say((proposal.id, "bold cyan"), f": {intake.outcome_text(proposal, offer, is_new=is_new)}")
