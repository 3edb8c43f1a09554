from msgspec.structs import asdict

from rem_reflect.proposals import IN_FORCE
from rem_reflect.store import deliveries, queue

from .. import options, own_project, terminal
from ..context import Context
from ..history.deliveries import import_deliveries
from ..verdicts import listing, proposal_text
from ..verdicts.proposal_json import described


def command(project: listing.Project = None, as_json: options.Json = False) -> None:
    """List the lessons that you have accepted, and how often each was delivered.

    Example: `rem-reflect lessons`
    """
    context = Context()
    import_deliveries(context)
    reach = deliveries.reach(context.db)
    in_force = own_project.readable(context.db, queue.having(context.db, IN_FORCE))
    in_force = listing.holding_in(context.db, in_force, project)
    new = listing.new_ids(context.db, in_force)
    accepted = [described(context.db, p) for p in in_force if p.kind == "lesson"]
    rows = [(lesson, reach.get(lesson.id, deliveries.Reach())) for lesson in accepted]
    if as_json:
        terminal.print_json(
            [asdict(lesson) | asdict(reached) | {"new": lesson.id in new} for lesson, reached in rows]
        )
        return
    for lesson, reached in rows:
        proposal_text.print_head(lesson, is_new=lesson.id in new)
        delivered = (
            f"delivered in {terminal.count(reached.delivered, 'session')}, read in full in {reached.read}"
        )
        terminal.say((delivered if reached.delivered or reached.read else "never delivered", "dim"), indent=2)
        terminal.say()
    if not rows:
        where = "" if project is None else " for that project"
        terminal.say(f"You have accepted no lessons{where} yet. `rem-reflect queue` lists those that wait.")
