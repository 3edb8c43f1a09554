"""Totals for each agent and each model."""

from msgspec import Struct

from rem_reflect import mining

from .database import Database
from .queries import beside
from .scope import Scope, select

_SQL = beside(__file__)


class Tokens(Struct, frozen=True):
    input: int
    cache_read: int
    cache_write: int
    output: int


class Subagents(Struct, frozen=True):
    sessions: int
    tool_calls: int
    failed_tool_calls: int | None
    tokens: Tokens | None


class Totals(Struct, frozen=True):
    sessions: int
    owner_prompts: int
    tool_calls: int
    failed_tool_calls: int | None
    denials: int | None
    tokens: Tokens | None
    subagents: Subagents


class Skipped(Struct, frozen=True):
    agent: str
    reason: str
    sessions: int


class Model(Struct, frozen=True):
    """Subagents' turns and tokens are included; `sessions` counts main loops."""

    agent: str
    model: str
    turns: int
    sessions: int
    input: int
    cache_read: int
    cache_write: int
    output: int
    thinking: int | None
    avg_cache_read: int
    thinking_pct: float | None
    """Of the output of those turns that recorded their thinking."""
    subagent_turns: int
    subagent_output: int


def by_agent(db: Database, scope: Scope) -> dict[str, Totals]:
    found = select(db, _SQL["by_agent"], scope)
    rows = {(agent, sub): [int(n) for n in rest] for agent, sub, *rest in found}
    totals = {}
    for agent, _ in rows:
        results, spends = mining.records_results(agent), mining.records_tokens(agent)
        sessions, _, calls, failed, _, *tokens = rows.get((agent, 1), [0] * 9)
        inner = Subagents(sessions, calls, failed if results else None, Tokens(*tokens) if spends else None)
        sessions, prompts, calls, failed, denied, *tokens = rows.get((agent, 0), [0] * 9)
        failures, denials = (failed, denied) if results else (None, None)
        spent = Tokens(*tokens) if spends else None
        totals[agent] = Totals(sessions, prompts, calls, failures, denials, spent, inner)
    return totals


def skipped(db: Database, scope: Scope) -> list[Skipped]:
    return [Skipped(*row) for row in select(db, _SQL["skipped"], scope)]


def by_model(db: Database, scope: Scope) -> list[Model]:
    models = []
    for agent, model, *sums, thinking in select(db, _SQL["by_model"], scope):
        turns, sessions, fresh, read, written, output, inner_turns, inner_output, measured = map(int, sums)
        spent = (fresh, read, written, output, thinking)
        shares = (round(read / turns), mining.percent(thinking, measured))
        models.append(Model(agent, model, turns, sessions, *spent, *shares, inner_turns, inner_output))
    return models
