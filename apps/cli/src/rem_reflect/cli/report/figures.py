"""Reads from the store what the report page shows."""

from rem_reflect import mining
from rem_reflect.proposals import KINDS, WAITING, Proposal
from rem_reflect.store import activity, coverage, daily, history, queue, runs, sends, summary
from rem_reflect.store.database import Database
from rem_reflect.store.scope import Scope, window

from .. import caller
from ..audit.auditing import audit_all
from ..cloud import reply_accounts
from ..context import Context
from ..history.deliveries import import_deliveries
from ..receipts.results import measure
from ..scope import project_at
from ..status.status_text import about_drift
from ..terminal import count
from ..verdicts.proposal_json import described
from .page.report_data import Mistake, ReportData, TopProposals

_MAX_PROPOSALS = 40
_MAX_FINDINGS = 24
_DISMISSED = ("rejected", "retired", "superseded", "unlisted")


def gather(context: Context, since: float | None) -> ReportData:
    """The data for the page. `since` limits the history, but not the queue or the receipts."""
    import_deliveries(context)
    db, scope = context.db, window(since, context.now)
    waiting, last = queue.having(db, WAITING), runs.last(db)
    tools = mining.tally(((calls.agent, tool), calls) for tool, _, calls in activity.tools(db, scope))
    return ReportData(
        now=context.now,
        since=since,
        last_run=last,
        stored_sessions=history.count_sessions(db, 0, context.now)[0],
        agents=summary.by_agent(db, scope),
        tools=tools,
        mistakes=_mistakes(db, since or 0),
        proposals=_top_proposals(
            db, [each for each in waiting if not KINDS[each.kind].is_mined], _MAX_PROPOSALS
        ),
        findings=_top_proposals(db, [each for each in waiting if KINDS[each.kind].is_mined], _MAX_FINDINGS),
        receipts=measure(context),
        audits=audit_all(context, project_at(db, ".") if caller.agent() else None, since or 0),
        days=daily.tokens(db, scope),
        sends=sends.listed(db, since or 0),
        gaps=_gaps(db, scope, last),
        from_sno=reply_accounts.since(db, since or 0),
    )


def _top_proposals(db: Database, proposals: list[Proposal], limit: int) -> TopProposals:
    return TopProposals([described(db, each) for each in proposals[:limit]], len(proposals))


def _mistakes(db: Database, since: float) -> list[Mistake]:
    """The lessons seen in more than one session of the period, the most frequent first."""
    occasions = queue.occasions(db)
    found = [
        Mistake(each, sum(at >= since for at in occasions.get(each.id, ())))
        for each in queue.everything(db)
        if each.kind == "lesson" and each.status not in _DISMISSED
    ]
    return sorted((each for each in found if each.sessions > 1), key=lambda each: -each.sessions)


def _gaps(db: Database, scope: Scope, last: runs.Run | None) -> list[str]:
    """Sentences that say why the figures may be incomplete."""
    failed = [f"The last run failed: {last.error}"] if last and last.error else []
    skipped = [
        f"Left out {count(each.sessions, f'{each.agent} session')}: {each.reason}."
        for each in summary.skipped(db, scope)
    ]
    return [*failed, *map(about_drift, mining.drift(coverage.yields(db))), *skipped]
