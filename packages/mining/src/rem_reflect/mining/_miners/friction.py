"""Calls that were stopped, and hooks that broke."""

from collections.abc import Iterator, Sequence

from .model import MOST_ROWS, Finding, Hit, Row, count, grouped, nth_newest, occasions, project_of, quotes
from .session_counts import SessionCounts

_MIN_BLOCKS, _MIN_REFUSALS = 3, 2
_COMMAND_SHOWN = 80
_ADVICE_BY_EXIT_CODE = {
    "127": "The program is missing: install it or give its full path in `{command}`, or remove the hook.",
    "126": "The script cannot be run: make it executable (`chmod +x`) in `{command}`.",
}
_REFUSERS = {
    "owner": "You refused",
    "rule": "A permission rule denied",
    "no-approver": "Nobody could approve",
}


def hook_friction(sessions: Sequence[SessionCounts]) -> Iterator[Finding]:
    blocked = (hit for session in sessions for hit in session.blocked)
    for (agent, hook, tool), hits in grouped(blocked, lambda h: (h.agent, h.cause, h.name)).items():
        if len(hits) >= _MIN_BLOCKS:
            name = f"`{hook}`" if hook else "A hook"
            what = f"`{usual}`" if (usual := _usual_target(hits)) else f"these {tool} calls"
            yield _finding(
                "hook-friction",
                f"{agent} {hook} {tool}",
                hits,
                _MIN_BLOCKS,
                f"{name} blocked {_count_in_sessions(hits, f'{tool} call')}",
                f"Say in the instruction file what to do in place of {what}, so that {agent} stops trying. "
                "If the calls were harmless, narrow the hook instead.",
                [
                    {"agent": agent, "hook": hook or "unknown", "tool": tool} | row
                    for row in _rows(hits, "blocks")
                ],
                0.8,
            )


def user_rejections(sessions: Sequence[SessionCounts]) -> Iterator[Finding]:
    denied = (hit for session in sessions for hit in session.denied)
    for (agent, denier, tool), hits in grouped(denied, lambda h: (h.agent, h.cause, h.name)).items():
        if len(hits) >= _MIN_REFUSALS:
            yield _finding(
                "user-rejections",
                f"{agent} {denier} {tool}",
                hits,
                _MIN_REFUSALS,
                f"{_REFUSERS[denier]} {_count_in_sessions(hits, f'{tool} call')}",
                _advice_for_refusals(denier, tool, _usual_target(hits)),
                [{"agent": agent, "by": denier, "tool": tool} | row for row in _rows(hits, "refused")],
                0.4,
                general=not _usual_target(hits),
            )


def hook_failures(failed: Sequence[Hit]) -> Iterator[Finding]:
    for (agent, hook, command), hits in grouped(failed, lambda h: (h.agent, h.name, h.detail)).items():
        by_code, shown = grouped(hits, lambda hit: hit.cause), command[:_COMMAND_SHOWN] or hook
        otherwise = "Run `{command}` by hand and fix what it reports, or remove the hook."
        yield _finding(
            "hook-failures",
            f"{agent} {hook} {command}",
            hits,
            1,
            f"A {hook} hook of {agent} failed {_count_in_sessions(hits, 'time')}",
            _ADVICE_BY_EXIT_CODE.get(next(iter(by_code)), otherwise).replace("{command}", shown),
            [
                {"agent": agent, "hook": hook, "exit_code": int(code) if code else None, "command": shown}
                | {"failures": len(same), "sessions": len(occasions(same))}
                for code, same in by_code.items()
            ],
            0.8,
        )


def _advice_for_refusals(denier: str, tool: str, usual: str) -> str:
    what = f"`{usual}`" if usual else tool
    if denier != "owner":
        what = what if usual else "these calls"
        return f"Say in the instruction file what to use in place of {what}, or permit just that in the settings."
    if usual:
        return f"Add to the instruction file: “Leave {what} alone until I ask for it.”"
    if tool == "edit":
        return "Add to the instruction file: “When the design is not settled, outline it before you edit.”"
    return f"Add to the instruction file: “When the way is not settled, propose it before you use {tool}.”"


def _usual_target(hits: Sequence[Hit]) -> str:
    """The program or file behind at least two hits and a fifth of them all, or an empty string."""
    detail, same = next(iter(grouped(hits, lambda hit: hit.detail).items()))
    return detail if len(same) > 1 and 5 * len(same) >= len(hits) else ""


def _count_in_sessions(hits: Sequence[Hit], noun: str) -> str:
    return f"{count(len(hits), noun)} in {count(len(occasions(hits)), 'session')}"


def _rows(hits: Sequence[Hit], figure: str) -> list[Row]:
    groups = list(grouped(hits, lambda hit: hit.detail).items())[:MOST_ROWS]
    return [{"on": detail, figure: len(same), "sessions": len(occasions(same))} for detail, same in groups]


def _finding(
    miner: str,
    subject: str,
    hits: list[Hit],
    threshold: int,
    title: str,
    change: str,
    rows: list[Row],
    weight: float,
    general: bool = False,
) -> Finding:
    return Finding(
        miner=miner,
        subject=subject,
        project=project_of(hit.project for hit in hits),
        title=title,
        change=change,
        rows=rows,
        weight=weight,
        general=general,
        holds_since=nth_newest((hit.at for hit in hits), threshold),
        occasions=occasions(hits),
        evidence=quotes(hits),
    )
