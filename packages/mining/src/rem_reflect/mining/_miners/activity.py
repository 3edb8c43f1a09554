"""Tools that fail, tools that go together, and sessions that went badly."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime

from .._names import mcp_parts
from .model import (
    MOST_ROWS,
    Finding,
    Hit,
    count,
    grouped,
    name_list,
    nth_newest,
    occasions,
    project_of,
    quotes,
)
from .session_counts import SessionCounts

_MIN_CALLS, _MIN_FAILURE_RATE = 20, 0.10
_MIN_TIMES_IN_A_SESSION, _MIN_SESSIONS = 5, 3
_MAX_SESSIONS_LISTED = 10


def error_rate(sessions: Sequence[SessionCounts]) -> Iterator[Finding]:
    uses = ((tool, session) for session in sessions for tool in session.finished)
    for (agent, tool), used in grouped(uses, lambda use: (use[1].agent, use[0])).items():
        using = [session for _, session in used]
        calls = sum(session.finished[tool] for session in using)
        hits = [hit for session in using for hit in session.failed if hit.name == tool]
        if _is_high(calls, len(hits)):
            rate = round(100 * len(hits) / calls, 1)
            figures = {"calls": calls, "failed": len(hits), "failed_pct": rate, "sessions": len(using)}
            yield Finding(
                miner="error-rate",
                subject=f"{agent} {tool}",
                project=project_of(hit.project for hit in hits),
                title=f"{len(hits):,} of {calls:,} {tool} calls by {agent} failed ({rate:g}%)",
                change=_advice_for_failures(tool, hits),
                rows=[{"agent": agent, "tool": tool, **figures}],
                weight=0.5,
                general=_is_everyday_failure(hits),
                holds_since=_high_since(tool, using),
                occasions=occasions(hits),
                evidence=quotes(hits),
            )


def tool_sequences(sessions: Sequence[SessionCounts]) -> Iterator[Finding]:
    heavy = (
        (pair, s) for s in sessions for pair, times in s.pairs.items() if times >= _MIN_TIMES_IN_A_SESSION
    )
    groups = grouped(heavy, lambda each: (each[1].agent, each[0]))
    habits = {
        key: [session for _, session in group] for key, group in groups.items() if len(group) >= _MIN_SESSIONS
    }
    most = {key: max(session.pairs[key[1]] for session in using) for key, using in habits.items()}
    reported = set()
    for agent, pair in sorted(habits, key=lambda key: -most[key])[:MOST_ROWS]:
        # A loop of two tools shows up in both orders.
        if (subject := " ".join([agent, *sorted(pair)])) in reported:
            continue
        reported.add(subject)
        using, (first, then) = habits[agent, pair], pair
        total = sum(session.pairs[pair] for session in using)
        figures = {"sessions": len(using), "most_in_one": most[agent, pair], "total": total}
        yield Finding(
            miner="tool-sequences",
            subject=subject,
            project=project_of(session.project for session in using),
            title=f"{agent} called {then} straight after {first} {total:,} times in {len(using)} sessions",
            change=f"Put `{first}` and `{then}` into one script or skill, so that one step does both.",
            rows=[{"agent": agent, "first": first, "then": then, **figures}],
            weight=0.3,
            holds_since=nth_newest((session.at for session in using), _MIN_SESSIONS),
            occasions=tuple(session.at for session in using),
        )


def session_friction(sessions: Sequence[SessionCounts]) -> Iterator[Finding]:
    worst = sorted(filter(_friction_score, sessions), key=lambda s: (-_friction_score(s), -s.at))[
        :_MAX_SESSIONS_LISTED
    ]
    if not worst:
        return
    top, failed = worst[0], [hit for session in worst for hit in session.failed]
    usual = [name for name, same in grouped(failed, lambda h: h.detail or h.name).items() if len(same) > 2]
    hint = f" In these sessions {name_list(usual[:3])} failed most." if usual else ""
    yield Finding(
        miner="session-friction",
        subject="",
        project=project_of(session.project for session in worst),
        title=f"The roughest session had {count(len(top.failed), 'failed call')} "
        f"and {count(len(top.corrections), 'correction')}",
        change=f"Read {top.agent}'s session `{top.session}`, and write what it lacked into the project's "
        f"instruction file.{hint}",
        rows=[
            {"day": f"{datetime.fromtimestamp(s.at, UTC):%Y-%m-%d}", "agent": s.agent, "session": s.session}
            | {"calls": s.calls, "failed": len(s.failed), "corrections": len(s.corrections)}
            | {"project": s.project}
            for s in worst
        ],
        weight=0.1,
        general=True,
        holds_since=top.at,
        occasions=tuple(session.at for session in worst),
    )


def _friction_score(session: SessionCounts) -> int:
    return len(session.failed) + 2 * len(session.corrections)


def _is_high(calls: int, failed: int) -> bool:
    return calls >= _MIN_CALLS and failed / calls >= _MIN_FAILURE_RATE


def _is_everyday_failure(hits: Sequence[Hit]) -> bool:
    """Whether these are shell failures with no one program behind half of them, as in any project."""
    commonest = next(iter(grouped(hits, lambda hit: hit.detail).values()))
    return hits[0].cause == "shell" and 2 * len(commonest) < len(hits)


def _high_since(tool: str, sessions: Sequence[SessionCounts]) -> float:
    """The latest time from which the tool's failure rate is still high."""
    calls = failed = 0
    for session in sorted(sessions, key=lambda each: -each.at):
        calls += session.finished[tool]
        failed += sum(hit.name == tool for hit in session.failed)
        if _is_high(calls, failed):
            break
    return session.at


def _advice_for_failures(tool: str, hits: Sequence[Hit]) -> str:
    if hits[0].cause == "mcp":
        server, name = mcp_parts(tool)
        return f"Check the login and settings of the `{server}` server, then write down how to call `{name}`."
    if hits[0].cause == "shell":
        program, same = next(iter(grouped(hits, lambda hit: hit.detail).items()))
        return f"Start with `{program}`, behind {len(same):,} of them: write down how to run it here."
    errors = grouped((hit.quote.quote for hit in hits if hit.quote), lambda quote: quote[:60])
    usual = f" The usual error begins “{next(iter(errors))}”." if errors else ""
    return f"Add a line to the instruction file on how to call {tool}.{usual}"
