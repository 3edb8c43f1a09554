"""In which agents a lesson's check or guard is enforced, and where the lesson is only told."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from rem_reflect import proposals, wiring

from .. import terminal
from ..context import Context
from .installers import install_plan, launchers, places, plugin_state, states

RUN_SETUP = "Run `rem-reflect setup`."
_NO_AGENT = f"Not live yet: no agent has our hooks. {RUN_SETUP}"


class Standing(Struct, frozen=True):
    """What one agent does about one lesson."""

    agent: str
    state: Literal["enforced", "told", "not-live"]
    """`told` where the agent has no hook for what the check needs."""
    to_do: str = ""
    """What the owner must do, if it is not live."""


def standings(context: Context, lessons: Sequence[proposals.Proposal]) -> dict[str, list[Standing]]:
    """By id, the standing in each agent on this machine of each lesson in force that has a check or guard."""
    needs = {each.id: launchers.needs_of(each) for each in lessons if each.status in proposals.IN_FORCE}
    agents = places.installed_agents(context.home)
    by_needs = {
        needed: [_standing(context, agent, needed) for agent in agents]
        for needed in set(needs.values())
        if needed
    }
    return {key: by_needs[needed] for key, needed in needs.items() if needed}


def _standing(context: Context, agent: str, needs: frozenset[wiring.Need]) -> Standing:
    if not needs <= wiring.AGENTS[agent].meets:
        return Standing(agent, "told")
    hook = states.hook_meeting(context, agent, needs)
    if hook is not None:
        steps = install_plan.steps_left(context, agent, hook)
    elif states.has_plugin(context, agent):
        steps = plugin_state.steps_left(context, agent) or []
    else:
        steps = [RUN_SETUP]
    return Standing(agent, "not-live", " ".join(steps)) if steps else Standing(agent, "enforced")


def sentences(found: Sequence[Standing]) -> list[terminal.Part]:
    """One lesson's standings in words. What the owner must act on is coloured."""
    if not found:
        return [(_NO_AGENT, "yellow")]
    agents: dict[tuple[str, str], list[str]] = {}
    for each in found:
        agents.setdefault((each.state, each.to_do), []).append(each.agent)
    lines: list[terminal.Part] = []
    for (state, to_do), names in sorted(agents.items()):
        listed = ", ".join(names)
        if state == "enforced":
            lines.append(f"Enforced in {listed}.")
        elif state == "told":
            lines.append(f"Only told in {listed}, where no hook can enforce it.")
        else:
            lines.append((f"Not live yet in {listed}. {to_do}", "yellow"))
    return lines


def grouped_sentences(by_lesson: dict[str, list[Standing]]) -> list[tuple[list[str], list[terminal.Part]]]:
    """The ids of the lessons that stand alike, each group with its sentences."""
    ids: dict[tuple[Standing, ...], list[str]] = {}
    for key, found in by_lesson.items():
        ids.setdefault(tuple(found), []).append(key)
    return [(keys, sentences(found)) for found, keys in ids.items()]


def forecast(context: Context, lesson: proposals.Proposal) -> list[terminal.Part]:
    """Where a check that is not in force would be enforced, in words."""
    needs = launchers.needs_of(lesson)
    agents = places.installed_agents(context.home) if needs else []
    able = [agent for agent in agents if needs <= wiring.AGENTS[agent].meets]
    unable = [agent for agent in agents if agent not in able]
    return [
        f"Once accepted, it {outcome} in {', '.join(names)}."
        for outcome, names in (("can be enforced", able), ("is only told", unable))
        if names
    ]
