from typing import Annotated

import typer

from rem_reflect import wiring
from rem_reflect.agents import named
from rem_reflect.host import permission, setting_edits, settings
from rem_reflect.store import notes

from .. import terminal
from ..context import Context
from ..history import reflect_notices
from ..refusal import Refused
from ..setup import extras, schedulers, weekly_agreement
from ..setup.installers import install_plan, places, rules_import, runner
from ..setup.installers.change import Change, Plan

_QUESTION = (
    "May the nightly run send a few redacted sessions to each session's own agent, on your account, "
    "to draft more lessons?"
)


def command(
    agents: Annotated[
        list[str] | None,
        typer.Option("--agent", "--harness", metavar="AGENT", help="Only this agent. May be repeated."),
    ] = None,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask.")] = False,
    check: Annotated[bool, typer.Option("--check", help="Write nothing; exit 1 if a change is due.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show each change in full, and stop.")] = False,
    no_schedule: Annotated[bool, typer.Option("--no-schedule", help="Leave the daily run alone.")] = False,
    model_calls: Annotated[
        bool | None,
        typer.Option("--model-calls/--no-model-calls", help="Whether nightly model calls may be made."),
    ] = None,
    learn_weekly: Annotated[
        str | None,
        typer.Option(
            metavar="PROVIDER", help="Learn from each project weekly through this provider, or `off`."
        ),
    ] = None,
) -> None:
    """Install the hooks, the skill and the daily run, for every agent on this machine.

    Example: `rem-reflect setup --dry-run`
    """
    context = Context()
    names = list(dict.fromkeys(map(_agent_name, agents))) if agents else places.installed_agents(context.home)
    earlier = context.settings.model_calls
    terminal.say(f"Agents: {', '.join(names) or 'none found. Name one with --agent'}.")
    plan = install_plan.plan(context, names)
    schedule = Plan() if no_schedule else schedulers.plan(context, wanted=True)
    plan.extend(schedule)
    asks = terminal.can_ask() and not (yes or dry_run or check)
    # A mode, in Sno's settings or in ours, is an answer too. Settings that cannot be read may hold one.
    situation = permission.situation(context.store)
    has_chosen = earlier is not None or situation.mode or situation.sno.fault
    if model_calls is None and not has_chosen and not check:
        if asks:
            model_calls = typer.confirm(_QUESTION)
        elif (learn_weekly or context.settings.learn_weekly or settings.OFF) == settings.OFF:
            model_calls = (
                False  # A no that nobody gave must not stop the weekly learning that they asked for.
            )
    if model_calls is not None and model_calls != earlier:
        summary = f"record that nightly model calls are {'allowed' if model_calls else 'not allowed'}"
        plan.changes.append(
            Change(summary, "", lambda: setting_edits.put(context.store, "model_calls", model_calls))
        )
    may_call = earlier if model_calls is None else model_calls
    if may_call is None:
        may_call = situation.mode == "local-first"
    plan.extend(_plan_weekly_learning(context, learn_weekly, asks=asks and bool(may_call)))
    if asks:
        calls_allowed = may_call or (earlier is None and model_calls is None and bool(situation.mode))
        answers = extras.ask(context, may_call=calls_allowed)
        plan.extend(extras.plan(context, answers))
        context.settings = extras.with_answers(context.settings, answers)
    plan.extend(rules_import.plan_adding(context, names))
    plan.notes += reflect_notices.notices(context)
    runner.show(plan, in_full=dry_run)
    if not (check or dry_run):
        runner.confirm(plan, yes=yes)
        runner.apply(plan)
        if schedule.changes:
            notes.put(context.db, notes.ARMED_AT, str(context.now))
    runner.finish(plan)
    if check and plan.changes:
        raise Refused("The setup is not complete. Run `rem-reflect setup`.")


def _plan_weekly_learning(context: Context, named: str | None, *, asks: bool) -> Plan:
    """The plan that records the provider that was named, or the answer to a question that is asked once."""
    earlier = agreed = context.settings.learn_weekly
    if named is not None:
        agreed = weekly_agreement.destination(context, named)
    elif asks and earlier is None and (offered := weekly_agreement.suggested(context)):
        agreed = offered if typer.confirm(weekly_agreement.question(offered)) else settings.OFF
    if agreed == earlier:
        return Plan()
    outcome = "is off" if agreed == settings.OFF else f"sends each project's history to {agreed}"
    summary = f"record that weekly learning {outcome}"
    return Plan([Change(summary, "", lambda: setting_edits.put(context.store, weekly_agreement.KEY, agreed))])


def _agent_name(given: str) -> str:
    agent = named(given)
    if agent and agent.name in wiring.AGENTS:
        return agent.name
    raise typer.BadParameter(f"{given!r} is not one of {', '.join(wiring.AGENTS)}", param_hint="--agent")
