"""Totals for each agent."""

from msgspec import Struct

from .database import Database
from .queries import beside

_SQL = beside(__file__)


class Tokens(Struct, frozen=True):
    input: int
    cache_read: int
    cache_write: int
    output: int


class Subagents(Struct, frozen=True):
    sessions: int
    tool_calls: int
    failed_tool_calls: int
    tokens: Tokens


class Totals(Struct, frozen=True):
    sessions: int
    owner_prompts: int
    tool_calls: int
    failed_tool_calls: int
    denials: int
    tokens: Tokens
    subagents: Subagents


def by_agent(db: Database) -> dict[str, Totals]:
    rows = {(agent, sub): [int(n) for n in rest] for agent, sub, *rest in db.execute(_SQL["by_agent"])}
    totals = {}
    for agent, _ in rows:
        sessions, _, calls, failed, _, *tokens = rows.get((agent, 1), [0] * 9)
        subagents = Subagents(sessions, calls, failed, Tokens(*tokens))
        sessions, prompts, calls, failed, denied, *tokens = rows.get((agent, 0), [0] * 9)
        totals[agent] = Totals(sessions, prompts, calls, failed, denied, Tokens(*tokens), subagents)
    return totals
