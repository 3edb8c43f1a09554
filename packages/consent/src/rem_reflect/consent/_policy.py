"""Whether text may be sent, and to whom. A purpose is allowed only if every condition of its rule holds."""

from collections.abc import Collection
from typing import Literal, TypeAlias

from msgspec import Struct
from returns.result import Failure, Result, Success

from ._destination import destination, provider_of
from ._sno_settings import CLOUD_MODES, Mode, SnoSettings

Level: TypeAlias = Literal["off", "metadata-only", "full"]
Purpose: TypeAlias = Literal[
    "lesson",
    "fallback",
    "label",
    "judge",
    "prose",
    "capture",
    "upload",
    "verdict",
    "lookup",
    "observe",
    "learn",
    "weekly-learn",
]
SNO = "sno"


class Situation(Struct, frozen=True):
    """Every setting that bears on a send."""

    sno: SnoSettings
    level: Level | None = None
    """Sno's consent; None where it could not be asked."""
    local_first: bool = False
    """Our own settings say local-first."""
    model_calls: bool | None = None
    provider: str | None = None
    opted_in: frozenset[str] = frozenset()
    confirmed: str | None = None
    """The provider that the owner has just said yes to, for one `learn`."""
    weekly_agreement: str | None = None
    """The destination that the owner agreed to for weekly learning."""
    hosts: tuple[str, ...] = ()
    """The hosts that `weekly_provider` is pointed at, in place of its maker's."""

    @property
    def weekly_provider(self) -> str | None:
        """The provider that weekly learning would use today, or None if there is no agreement."""
        return (self.provider or provider_of(self.weekly_agreement)) if self.weekly_agreement else None

    @property
    def mode(self) -> Mode | None:
        """Sno's mode, or local-first if Sno has no settings and ours allow model calls. Otherwise None."""
        if self.sno.mode or self.sno.fault:
            return self.sno.mode
        return "local-first" if self.local_first or self.model_calls else None

    @property
    def in_cloud_mode(self) -> bool:
        return self.mode in CLOUD_MODES


class Withheld(Struct, frozen=True):
    """Why a send is not allowed, as a sentence for the owner."""

    reason: str


class _Rule(Struct, frozen=True):
    modes: tuple[Mode, ...]
    to_sno: bool = False
    levels: tuple[Level, ...] = ()
    """The consent levels that allow it; empty if Sno's consent does not matter."""
    switches: dict[str, str] = {}
    """The value that each switch under `modelCalls` in Sno's settings must have."""
    opt_in: bool = False


_ALL_MODES: tuple[Mode, ...] = ("local-first", *CLOUD_MODES)
_RULES: dict[Purpose, _Rule] = {
    "lesson": _Rule(("local-first",), switches={"R5": "host"}),
    "fallback": _Rule(CLOUD_MODES, levels=("full",)),
    "label": _Rule(CLOUD_MODES, levels=("full",), switches={"R2": "host", "R3": "sno-gpu"}),
    "judge": _Rule(_ALL_MODES, opt_in=True),
    "prose": _Rule(_ALL_MODES, opt_in=True),
    "capture": _Rule(_ALL_MODES, opt_in=True),
    "upload": _Rule(CLOUD_MODES, to_sno=True, levels=("full",), switches={"R3": "sno-gpu"}),
    "verdict": _Rule(CLOUD_MODES, to_sno=True, levels=("full",)),
    "lookup": _Rule(CLOUD_MODES, to_sno=True, levels=("full",), switches={"R4": "sno-gpu"}),
    "observe": _Rule(CLOUD_MODES, to_sno=True, levels=("metadata-only", "full")),
}
# What a switch means when Sno's settings leave it out, as its older versions do with R5.
_SWITCH_DEFAULTS = {"R2": "off", "R3": "sno-gpu", "R4": "off", "R5": "host"}
_TURNED_OFF = "You have turned model calls off; `rem-reflect setup --model-calls` turns them on."


def permit(situation: Situation, purpose: Purpose, agents: Collection[str] = ()) -> Result[str, Withheld]:
    """Where text for `purpose`, from the sessions of `agents`, may go: `SNO` or a provider's name."""
    if situation.sno.fault:
        return Failure(Withheld(f"{situation.sno.path} cannot be used: {situation.sno.fault}."))
    if purpose == "learn":
        return _permit_once(situation)
    if purpose == "weekly-learn":
        return _permit_weekly(situation)
    rule = _RULES[purpose]
    if reason := _settings_objection(situation, purpose, rule) or _consent_objection(situation.level, rule):
        return Failure(Withheld(reason))
    if rule.to_sno:
        return Success(SNO)
    if situation.provider:
        return Success(situation.provider)
    if len(set(agents)) == 1:
        return Success(next(iter(agents)))
    return Failure(Withheld("Text that is not from one agent alone goes only to a `provider` that you name."))


def may_include(owners: Collection[str], *, agents: Collection[str], provider: str | None) -> bool:
    """Whether text that belongs to `owners` may be added to a question about the sessions of `agents`.

    Unless a provider is named, the question goes to the account of the agent whose sessions it is about,
    and that account must not see another agent's text.
    """
    return bool(provider) or set(owners) <= set(agents)


def may_include_memory(*, admitted: bool, author: str, agent: str, provider: str | None) -> bool:
    """Whether a stored memory may be added to a question about a session of `agent`.

    An admitted memory is told to every agent anyway. Any other is still part of one agent's transcript:
    the agent named by the last word of its author, as in "capture from codex".
    """
    _, space, last_word = author.rpartition(" ")
    owner = last_word if space else "unknown"
    return admitted or may_include([owner], agents=[agent], provider=provider)


def depends_on_level(situation: Situation, purpose: Purpose) -> bool:
    """Whether Sno's consent level decides this send. If it does not, there is no need to start `sno`."""
    rule = _RULES.get(purpose)
    if rule is None or situation.sno.fault:
        return False
    return bool(rule.levels) and _settings_objection(situation, purpose, rule) is None


def _permit_once(situation: Situation) -> Result[str, Withheld]:
    """The confirmed provider. The owner is present, so the settings for unattended calls do not apply."""
    if situation.confirmed:
        return Success(situation.confirmed)
    return Failure(Withheld("You have not confirmed where the history goes."))


def _permit_weekly(situation: Situation) -> Result[str, Withheld]:
    """The agreed provider, while the text would still go where the owner agreed. It needs no mode."""
    provider, agreed = situation.weekly_provider, situation.weekly_agreement
    if not provider:
        return Failure(Withheld("`learn_weekly` is not set."))
    if situation.model_calls is False:
        return Failure(Withheld(_TURNED_OFF))
    if situation.sno.mode == "local-first" and (reason := _switch_objection(situation.sno, _RULES["lesson"])):
        return Failure(Withheld(reason))
    if (today := destination(provider, situation.hosts)) != agreed:
        return Failure(
            Withheld(
                f"Your agreement names {agreed}, and has lapsed because the text would go to {today}. "
                f"To agree to that, run `rem-reflect config learn_weekly {provider}`."
            )
        )
    return Success(provider)


def _settings_objection(situation: Situation, purpose: Purpose, rule: _Rule) -> str | None:
    """Why the settings forbid the send, or None if they allow it."""
    sno, mode = situation.sno, situation.mode
    if situation.model_calls is False and not (rule.to_sno and mode):
        return _TURNED_OFF
    if mode is None:
        return f"There is no {sno.path}, and `rem-reflect setup` has not been told to allow model calls."
    if mode not in rule.modes:
        return f"The mode is {mode}."
    if rule.opt_in and purpose not in situation.opted_in:
        return f"`{purpose}` is not turned on."
    return _switch_objection(sno, rule)


def _switch_objection(sno: SnoSettings, rule: _Rule) -> str | None:
    for switch, needed in rule.switches.items():
        if (value := sno.calls.get(switch, _SWITCH_DEFAULTS[switch])) != needed:
            return f"modelCalls.{switch} is {value} in {sno.path}."
    return None


def _consent_objection(level: Level | None, rule: _Rule) -> str | None:
    if not rule.levels or level in rule.levels:
        return None
    return f"Sno's consent is {level}." if level else "Sno's consent could not be read from `sno`."
