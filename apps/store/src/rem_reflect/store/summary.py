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


class SkippedCount(Struct, frozen=True):
    agent: str
    reason: str
    sessions: int


class Model(Struct, frozen=True):
    """The use of one model. Turns and tokens include subagents; `sessions` does not."""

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
        has_results, has_tokens = mining.records_results(agent), mining.records_tokens(agent)
        sessions, _, calls, failed, _, *tokens = rows.get((agent, 1), [0] * 9)
        subagents = Subagents(
            sessions, calls, failed if has_results else None, Tokens(*tokens) if has_tokens else None
        )
        sessions, prompts, calls, failed, denied, *tokens = rows.get((agent, 0), [0] * 9)
        failures, denials = (failed, denied) if has_results else (None, None)
        spent = Tokens(*tokens) if has_tokens else None
        totals[agent] = Totals(sessions, prompts, calls, failures, denials, spent, subagents)
    return totals


def skipped(db: Database, scope: Scope) -> list[SkippedCount]:
    return [SkippedCount(*row) for row in select(db, _SQL["skipped"], scope)]


def by_model(db: Database, scope: Scope) -> list[Model]:
    models = []
    for agent, model, *sums, thinking in select(db, _SQL["by_model"], scope):
        turns, sessions, fresh, read, written, output, subagent_turns, subagent_output, measured = map(
            int, sums
        )
        spent = (fresh, read, written, output, thinking)
        shares = (round(read / turns), mining.percent(thinking, measured))
        models.append(Model(agent, model, turns, sessions, *spent, *shares, subagent_turns, subagent_output))
    return models
