"""The result of `status`, and how it is printed."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct

from rem_reflect.host.hook_log import Failure
from rem_reflect.mining import Drift
from rem_reflect.store.chat_senders import Unattributed
from rem_reflect.store.runs import Run

from .. import terminal
from ..history.chat_notice import about_chats
from ..setup.enforcement import Standing, grouped_sentences
from ..verdicts.proposal_json import instant

_MAX_IDS_SHOWN = 10


class HookFailures(Struct, frozen=True):
    agent: str
    count: int
    last_at: float
    last_event: str
    last_message: str


class Status(Struct, frozen=True):
    last_run: Run | None
    locked: bool
    schedule: str | None
    hooks: Mapping[str, str]
    enforcement: dict[str, list[Standing]]
    """By the id of each lesson in force that has a check or guard."""
    hook_failures: list[HookFailures]
    sessions: int
    proposals: dict[str, int]
    never_delivered: list[str]
    crowded_out: list[str]
    pins_left_out: list[str]
    """Pinned lessons that do not fit, because the pins alone exceed the budget."""
    unattributed: Unattributed
    drift: list[Drift]
    claude_keeps_days: int | None
    """Set where Claude Code deletes its transcripts after its default time, or sooner."""
    judge: str | None
    """What the judge waits for, if it is on."""
    problems: list[str]
    """What makes the exit code 1."""


def print_status(status: Status) -> None:
    last = status.last_run
    terminal.say("Last run: ", f"{when(last.started_at)}, {last.status}" if last else "none")
    terminal.say("Lock: ", "held by a run in progress" if status.locked else "free")
    terminal.say("Schedule: ", f"daily ({status.schedule})" if status.schedule else "none")
    hooks = ", ".join(f"{agent} {state}" for agent, state in status.hooks.items())
    terminal.say("Hooks: ", hooks or "no agent found")
    for ids, lines in grouped_sentences(status.enforcement):
        terminal.say(f"Checks: {_first_ids(ids)}")
        for line in lines:
            terminal.say(line, indent=2)
    terminal.say(f"Sessions: {status.sessions:,}")
    terminal.say("Proposals: ", ", ".join(f"{n} {name}" for name, n in status.proposals.items()) or "none")
    if status.judge:
        terminal.say("Judge: ", status.judge)
    if days := status.claude_keeps_days:
        kept = "Statistics and quotes stay here; `cleanupPeriodDays` in its settings.json keeps them longer."
        terminal.say((f"Claude Code deletes transcripts after {days} days. {kept}", "dim"))
    for warning in _warnings(status):
        terminal.say((warning, "yellow"))
    for problem in status.problems:
        terminal.say((problem, "red"))


def failures_by_agent(failures: Sequence[Failure]) -> list[HookFailures]:
    counts, latest = Counter(each.agent for each in failures), {each.agent: each for each in failures}
    return [HookFailures(agent, counts[agent], f.at, f.event, f.message) for agent, f in latest.items()]


def about_drift(drift: Drift) -> str:
    """The warning that an agent's transcript format may have changed."""
    recent = terminal.count(drift.recent, "recent transcript")
    signs = {"many unknown or bad records": drift.unread, "no events": drift.empty}
    seen = " and ".join(f"{number} gave {sign}" for sign, number in signs.items() if number)
    return (
        f"The format of {drift.agent} may have changed: of its {recent}, {seen}, such as {drift.example}. "
        "Upgrade rem-reflect, then run `rem-reflect verify --repair`."
    )


def _warnings(status: Status) -> Iterator[str]:
    if lacking := [agent for agent, state in status.hooks.items() if state in ("missing", "outdated")]:
        yield f"Hooks are missing or out of date for {', '.join(lacking)}. Run `rem-reflect setup`."
    if unread := [agent for agent, state in status.hooks.items() if state == "unreadable"]:
        yield f"The settings of {', '.join(unread)} cannot be read. `rem-reflect setup --check` says why."
    for each in status.hook_failures:
        yield (
            f"Hooks of {each.agent} failed {terminal.count(each.count, 'time')} in the last week, "
            f"last at {when(each.last_at)} ({each.last_event}: {each.last_message})."
        )
    yield from about_chats(status.unattributed)
    if waiting := status.never_delivered:
        yield f"Never delivered: {terminal.count(len(waiting), 'accepted lesson')} ({_first_ids(waiting)})."
    if status.pins_left_out:
        yield (
            f"Pinned lessons alone exceed the budget, which leaves out {_first_ids(status.pins_left_out)}. "
            "Run `rem-reflect unpin ID` for some, or raise `context_budget` in config.toml."
        )
    if status.crowded_out:
        yield (
            f"Always crowded out at session start: {_first_ids(status.crowded_out)}. "
            "Reject lessons that you no longer need, or raise `context_budget` in config.toml."
        )


def _first_ids(ids: Sequence[str]) -> str:
    return ", ".join(ids[:_MAX_IDS_SHOWN]) + (
        f" and {len(ids) - _MAX_IDS_SHOWN} more" if len(ids) > _MAX_IDS_SHOWN else ""
    )


def when(at: float) -> str:
    """A timestamp as local date and time, to the minute."""
    return f"{instant(at).astimezone():%Y-%m-%d %H:%M}"
