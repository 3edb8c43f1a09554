"""The owner's settings: `config.toml` in the store, and the environment variables that override it."""

import os
import tomllib
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, TypeAlias

import msgspec
from msgspec import Meta, Struct

from rem_reflect import agents

from .files import decoded
from .hook_settings import CONTEXT_BUDGET, is_on

FILE_NAME = "config.toml"
OFF = "off"
VARIABLES = {
    "window_days": "REFLECT_WINDOW_DAYS",
    "provider": "REFLECT_PROVIDER",
    "judge_model": "REFLECT_JUDGE_MODEL",
    "language": "REFLECT_LANGUAGE",
    "offer_mode": "SEMIMEM_MODE",
    "slots": "REFLECT_SLOTS",
}

if TYPE_CHECKING:
    Provider: TypeAlias = str
else:
    _AGENT_NAMES = [
        name for row in agents.AGENTS.values() if row.oneshot for name in (*row.aliases, row.name)
    ]
    Provider = Literal[(*_AGENT_NAMES, "openai")]


class SettingsError(Exception):
    """A setting cannot be used; the message names it."""


def _help(meaning: str, **limits: Any) -> Meta:
    return Meta(description=meaning, **limits)


class MemorySettings(Struct, frozen=True, forbid_unknown_fields=True):
    capture: Annotated[
        Literal["off", "queue", "auto"],
        _help("Whether a model takes facts from sessions, and if they wait for you"),
    ] = "off"
    inject: Annotated[bool, _help("Hooks tell agents the memories that apply")] = True
    semantic: Annotated[bool, _help("`memory recall` also ranks by meaning; needs the `semantic` extra")] = (
        False
    )
    model: Annotated[str, _help("For `semantic`: a model's name on Hugging Face, or its folder")] = (
        "Xenova/all-MiniLM-L6-v2"
    )


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    window_days: Annotated[
        int, _help("How many days back lessons and findings come from", ge=1, le=36_500)
    ] = 30
    retention_days: Annotated[
        int, _help("Older history leaves the store; 0 keeps it all", ge=0, le=36_500)
    ] = 400
    keep_prompts: Annotated[
        Literal["all", "corrections"],
        _help("Which prompts are stored; `learn` and `search` see only those"),
    ] = "all"
    context_budget: Annotated[
        int, _help("The most characters that a hook adds at once; unset, 10000 with slots on", ge=0)
    ] = CONTEXT_BUDGET
    slots: Annotated[bool, _help("Slots open each session, and the Stop hook updates three")] = False
    memory: MemorySettings = MemorySettings()
    offer_mode: Annotated[
        Literal["interactive", "unattended"] | None,
        _help("Whether agents may ask about their offers; unset, the repository decides"),
    ] = None
    stop_prompt: Annotated[bool, _help("After a long turn, ask the agent for offers; costs a model turn")] = (
        False
    )
    model_calls: Annotated[
        bool | None, _help("Whether the daily run may call a model; unset until asked")
    ] = None
    mode: Annotated[Literal["local-first"] | None, _help("The same as `model_calls = true`")] = None
    learn_weekly: Annotated[
        str | None,
        _help("The provider that the daily run may `learn` through once a week, or `off`"),
    ] = None
    daily_calls: Annotated[int, _help("The most model calls in a day", ge=0)] = 40
    daily_tokens: Annotated[int, _help("The most model tokens in a day", ge=0)] = 1_000_000
    learn_tokens: Annotated[
        int, _help("The size of one call by `learn`; a longer history takes several", ge=4_000, le=2_000_000)
    ] = 60_000
    prose: Annotated[bool, _help("A model rewords the miners' findings")] = False
    language: Annotated[
        str, _help("What a model writes findings and rules in", min_length=2, max_length=40)
    ] = "en"
    judge: Annotated[bool, _help("Models draft rules from findings, and vote on them")] = False
    judge_model: Annotated[str | None, _help("The judge's model; unset, the provider's usual one")] = None
    auto_apply: Annotated[bool, _help("A unanimously judged rule is applied without your verdict")] = False
    provider: Annotated[Provider | None, _help("Gets every model call; unset, each session's own agent")] = (
        None
    )
    provider_url: Annotated[str | None, _help("For `openai`: the URL")] = None
    provider_model: Annotated[str | None, _help("For `openai`: the model")] = None
    provider_key_variable: Annotated[str | None, _help("For `openai`: the variable that holds the key")] = (
        None
    )
    use_api_keys: Annotated[bool, _help("Pass API keys in your environment on to an agent's CLI")] = False
    model_timeout: Annotated[
        float, _help("Seconds for one model call; `learn` gets three times as long", gt=0, le=3600)
    ] = 600
    owner_senders: Annotated[
        list[str], _help("Your ids in Hermes and OpenClaw chats, as `telegram:123`")
    ] = []
    homes: Annotated[list[str], _help("More home folders to read, such as a synced laptop's")] = []
    exclude: Annotated[list[str], _help("Folders and project ids to keep out")] = []
    projects: Annotated[dict[str, str], _help("Joins folders and project ids to a project")] = {}


def load(store: Path) -> Settings:
    settings = with_variables(checked(in_file(store), store))
    agent = agents.named(settings.provider or "")
    return msgspec.structs.replace(
        settings,
        provider=agent.name if agent else settings.provider,
        projects={_expanded(place): name for place, name in settings.projects.items()},
        homes=[_expanded(place) for place in settings.homes],
        exclude=[_expanded(place) for place in settings.exclude],
    )


def in_file(store: Path) -> dict[str, Any]:
    """The values in config.toml, not yet validated."""
    path = store / FILE_NAME
    try:
        return tomllib.loads(decoded(path.read_bytes())) if path.exists() else {}
    except (ValueError, RecursionError) as error:
        raise SettingsError(f"{path} is not valid: {error}. Correct it and try again.") from error


def checked(values: dict[str, Any], store: Path) -> Settings:
    try:
        return msgspec.convert(values, Settings)
    except msgspec.ValidationError as error:
        raise SettingsError(
            f"{store / FILE_NAME} is not valid: {error}. Correct it and try again."
        ) from error


def with_variables(settings: Settings) -> Settings:
    """The settings, overridden by any environment variables."""
    for name, variable in VARIABLES.items():
        if text := os.environ.get(variable, "").strip():
            value: object = text
            if name == "slots":
                value = is_on(text)
            elif name in ("provider", "offer_mode"):
                value = text.lower()
            try:
                settings = msgspec.convert(
                    msgspec.to_builtins(settings) | {name: value}, Settings, strict=False
                )
            except msgspec.ValidationError as error:
                raise SettingsError(f"{variable}={text} is not valid: {error}.") from error
    return settings


def _expanded(given: str) -> str:
    return os.path.expanduser(given).rstrip("/\\") or given
