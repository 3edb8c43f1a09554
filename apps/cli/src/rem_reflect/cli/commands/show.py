from msgspec.structs import asdict

from .. import options, own_project, terminal
from ..audit.audit_text import print_foresight
from ..audit.foresight import foresee
from ..context import Context
from ..receipts import receipt_text
from ..receipts.replay import replay
from ..receipts.results import check_counts
from ..setup import enforcement
from ..verdicts import effects, proposal_text
from ..verdicts.proposal_history import history, print_history
from ..verdicts.proposal_json import described
from ..verdicts.verdict_log import find


def command(proposal_id: options.Id, as_json: options.Json = False) -> None:
    """Show one proposal with all its quotes, the change it makes, and what its trigger or check would have hit.

    Example: `rem-reflect show L-3f9a1c`
    """
    context = Context()
    db = context.db
    proposal = own_project.checked(db, find(db, proposal_id))
    shown, replayed = described(db, proposal), replay(db, proposal)
    diff, obstacle = effects.change_on_accept(context, proposal)
    standings = enforcement.standings(context, [proposal]).get(proposal.id)
    counts = check_counts(context, proposal)
    foreseen = foresee(context, proposal)
    steps = history(db, proposal)
    if as_json:
        terminal.print_json(
            asdict(shown)
            | {
                "replay": replayed,
                "check_replay": foreseen and foreseen.audited.as_json(),
                "diff": diff or None,
                "obstacle": obstacle or None,
                "enforcement": standings,
                "counts": counts,
                "history": steps,
            }
        )
        return
    proposal_text.print_whole(shown)
    for line in (
        enforcement.forecast(context, proposal) if standings is None else enforcement.sentences(standings)
    ):
        terminal.say(line, indent=2)
    if counts:
        terminal.say(f"So far: {receipt_text.about_counts(counts)}.", indent=2)
    if shown.offer or len(steps) > 1:
        print_history(steps)
    if diff:
        terminal.say()
        if proposal.kind == "lesson" and proposal.scope != "all":
            terminal.say("With --all-projects, accepting it also changes the skill:")
        proposal_text.print_diff(diff)
    if obstacle:
        terminal.say()
        terminal.say(("That would now be refused. ", "yellow"), obstacle)
    if foreseen:
        print_foresight(foreseen)
    if replayed:
        receipt_text.print_replay(replayed)
