"""The statistics that add everything up: `summary` and `tokens`."""

from msgspec.structs import asdict

from rem_reflect import mining
from rem_reflect.store import summary as totals
from rem_reflect.store.scope import Scope

from ..context import Context
from ..terminal import count
from .stats_tables import Statistic, Table

_TOKENS = totals.Tokens.__struct_fields__
_TOKEN_COLUMNS = " ".join(_TOKENS)


def summary(context: Context, scope: Scope) -> Statistic:
    agents, skipped = totals.by_agent(context.db, scope), totals.skipped(context.db, scope)
    main_rows = [_row(n, a) | {"prompts": a.owner_prompts, "denied": a.denials} for n, a in agents.items()]
    subagent_rows = [_row(name, a.subagents) for name, a in agents.items() if a.subagents.sessions]
    tables = [
        Table("", "Main loops", f"agent sessions prompts calls failed denied {_TOKEN_COLUMNS}", main_rows)
    ]
    if subagent_rows:
        tables.append(Table("", "Subagents", f"agent sessions calls failed {_TOKEN_COLUMNS}", subagent_rows))
    notes = [f"Skipped {count(each.sessions, f'{each.agent} session')}: {each.reason}" for each in skipped]
    return Statistic(tables, {"agents": agents, "skipped": skipped}, notes)


def tokens(context: Context, scope: Scope) -> Statistic:
    found = totals.by_model(context.db, scope)
    recorded = scope.agent is None or mining.records_tokens(scope.agent)
    total = {name: sum(getattr(model, name) for model in found) if recorded else None for name in _TOKENS}
    columns = f"agent model turns {_TOKEN_COLUMNS} avg_cache_read thinking_pct"
    tables = [
        Table("models", "Tokens by model, subagents included", columns, [asdict(model) for model in found]),
        Table("totals", "In all", _TOKEN_COLUMNS, [total]),
    ]
    return Statistic(tables, {"totals": total}, [] if recorded else [f"{scope.agent} records no tokens."])


def _row(agent: str, done: totals.Totals | totals.Subagents) -> dict[str, object]:
    counts = {"sessions": done.sessions, "calls": done.tool_calls, "failed": done.failed_tool_calls}
    return {"agent": agent, **counts, **(asdict(done.tokens) if done.tokens else dict.fromkeys(_TOKENS))}
