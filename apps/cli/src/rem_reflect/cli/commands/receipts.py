from typing import Annotated

import typer
from msgspec.structs import asdict

from rem_reflect.proposals import IN_FORCE, KINDS, check_of
from rem_reflect.store import database, queue

from .. import options, own_project, terminal
from ..context import Context
from ..history.collect import collect_new, run_lock
from ..history.deliveries import import_deliveries
from ..receipts.receipt_text import print_receipt
from ..receipts.results import measure, of_retired
from ..refusal import Refused
from ..verdicts.verdict_log import find

_PROPOSAL_FIELDS = ("id", "kind", "status", "trigger", "advice", "guard", "trial")


def command(
    proposal_id: Annotated[str | None, typer.Argument(metavar="[ID]", help="Only this one.")] = None,
    as_json: options.Json = False,
) -> None:
    """Show whether each accepted lesson's mistake has stopped.

    Example: `rem-reflect receipts L-3f9a1c`
    """
    context = Context()
    wanted = None if proposal_id is None else own_project.checked(context.db, find(context.db, proposal_id))
    import_deliveries(context)
    if any(map(check_of, queue.having(context.db, IN_FORCE))):
        _catch_up(context)
    measured = [
        each
        for each in (*measure(context), *of_retired(context))
        if wanted is None or each.proposal.id == wanted.id
    ]
    readable = {each.id for each in own_project.readable(context.db, [each.proposal for each in measured])}
    measured = [each for each in measured if each.proposal.id in readable]
    if wanted and not measured:
        if not KINDS[wanted.kind].gets_receipt:
            raise Refused(f"{wanted.id} is neither a lesson nor a skill edit, so it has no receipt.")
        raise Refused(
            f"{wanted.id} is not accepted, so it has no receipt. Run: rem-reflect accept {wanted.id}"
        )
    if as_json:
        terminal.print_json(
            [
                {name: getattr(each.proposal, name) for name in _PROPOSAL_FIELDS}
                | asdict(each.receipt)
                | {"next_step": each.next_step, "check": check_of(each.proposal), "counts": each.counts}
                for each in measured
            ]
        )
        return
    for each in measured:
        print_receipt(each)
    if not measured:
        terminal.say("You have accepted no lessons yet. `rem-reflect queue` lists those that wait.")


def _catch_up(context: Context) -> None:
    """Reads new transcript lines, so that a check's breaks are as fresh as the hooks' count of its stops.

    It is left out while a run is going, and in a sandbox that forbids writing to the store.
    """
    try:
        with run_lock(context.store) as held:
            if held:
                collect_new(context)
    except OSError:
        return
    except database.Error as error:
        if not database.is_denied(error):
            raise
