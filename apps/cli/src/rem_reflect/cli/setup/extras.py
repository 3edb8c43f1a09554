"""The features that are off until asked for, which `setup` offers together, once."""

from functools import partial

import typer
from msgspec import Struct
from msgspec.structs import replace

from rem_reflect.host import setting_edits
from rem_reflect.host.settings import Settings

from .. import terminal
from ..context import Context
from .installers.change import Change, Plan


class _Extra(Struct, frozen=True):
    key: str
    name: str
    does: str
    cost: str
    on: object = True
    off: object = False
    needs_model_calls: bool = True


_EXTRAS = (
    _Extra(
        "memory.capture",
        "Capture",
        "a model takes lasting facts from your sessions, for you to review",
        "about five model calls for a session, and up to eight sessions a night",
        on="queue",
        off="off",
    ),
    _Extra(
        "judge",
        "The judge",
        "models draft rules from findings and vote on them, for you to review",
        "up to 12 model calls for a finding",
    ),
    _Extra(
        "prose",
        "Model-written findings",
        "a model rewords each finding, in your `language`",
        "one model call for a finding",
    ),
    _Extra(
        "stop_prompt",
        "The request for offers",
        "after a long turn, the agent is asked what is worth keeping",
        "one more turn of the agent each time",
        needs_model_calls=False,
    ),
)


def ask(context: Context, *, may_call: bool) -> dict[str, object]:
    """The owner's answer for each feature that has no setting yet and can work, by its key."""
    unset = {each.key for each in setting_edits.listing(context.store) if each.source == "default"}
    undecided = [each for each in _EXTRAS if each.key in unset]
    usable = [each for each in undecided if may_call or not each.needs_model_calls]
    if not usable:
        return {}
    numbered = {str(number): each for number, each in enumerate(usable, 1)}
    terminal.say(("These are off until you ask for them. Each is paid from your own account:", "bold"))
    for number, each in numbered.items():
        terminal.say(f"{number}  {each.name}: {each.does}.", indent=2)
        terminal.say((f"Cost: {each.cost}.", "dim"), indent=5)
    if may_call:
        terminal.say(f"Model calls send redacted text, and stop at {context.settings.daily_calls} a day.")
    elif waiting := [each.name.lower() for each in undecided if each.needs_model_calls]:
        terminal.say(f"With `setup --model-calls` there is also: {', '.join(waiting)}.")
    chosen = _ask_numbers(set(numbered))
    return {each.key: each.on if number in chosen else each.off for number, each in numbered.items()}


def plan(context: Context, answers: dict[str, object]) -> Plan:
    """The plan that records the answers. A no is recorded too, so that it is not asked again."""
    return Plan([
        Change(f"set {key} to {setting_edits.spelt(value)}", "", partial(setting_edits.put, context.store, key, value))
        for key, value in answers.items()
    ])  # fmt: skip


def with_answers(settings: Settings, answers: dict[str, object]) -> Settings:
    """The settings with the answer about the judge, whose rules need an import line to be installed."""
    return replace(settings, judge=bool(answers.get("judge", settings.judge)))


def _ask_numbers(offered: set[str]) -> set[str]:
    while True:
        answer = typer.prompt("Turn on which? Give their numbers, `all` or `none`", default="none")
        words = set(answer.lower().replace(",", " ").split())
        if words == {"all"}:
            return offered
        if words <= {"none", "no", "n"}:
            return set()
        if words <= offered:
            return words
        terminal.warn(f"Choose from {', '.join(sorted(offered))}.")
