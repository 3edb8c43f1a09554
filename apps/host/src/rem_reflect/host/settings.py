"""The owner's settings: `config.toml` in the store."""

import os
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from .files import decoded, write_atomically
from .hook_settings import CONTEXT_BUDGET

FILE_NAME = "config.toml"
_VARIABLES = {
    "window_days": "REFLECT_WINDOW_DAYS",
    "provider": "REFLECT_PROVIDER",
    "judge_model": "REFLECT_JUDGE_MODEL",
    "language": "REFLECT_LANGUAGE",
    "offer_mode": "SEMIMEM_MODE",
}

Provider = Literal["claude", "claude-code", "codex", "cursor", "hermes", "openclaw", "pi", "omp", "openai"]


class SettingsError(Exception):
    """A setting cannot be used; the message names it."""


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    window_days: Annotated[int, Meta(ge=1, le=36_500)] = 30
    projects: dict[str, str] = {}
    """Joins folders and project ids to a project."""
    homes: list[str] = []
    """More home folders to read, such as a synced laptop's."""
    exclude: list[str] = []
    """Folders and project ids to keep out."""
    context_budget: Annotated[int, Meta(ge=0)] = CONTEXT_BUDGET
    """The most characters that a hook adds at once."""
    model_calls: bool | None = None
    """The owner's answer to whether nightly model calls may be made; None until asked."""
    mode: Literal["local-first"] | None = None
    """Counts only where Sno has no settings. A yes to `model_calls` implies it."""
    provider: Provider | None = None
    """Gets every model call. Without it, a session's text goes to its own agent's account."""
    provider_url: str | None = None
    provider_model: str | None = None
    provider_key_variable: str | None = None
    """The name of the environment variable that holds the key for `provider_url`."""
    use_api_keys: bool = False
    model_timeout: Annotated[float, Meta(gt=0, le=3600)] = 600
    daily_calls: Annotated[int, Meta(ge=0)] = 40
    daily_tokens: Annotated[int, Meta(ge=0)] = 1_000_000
    prose: bool = False
    """A model may reword the miners' findings."""
    language: Annotated[str, Meta(min_length=2, max_length=40)] = "en"
    """The language that a model writes findings and rules in."""
    judge: bool = False
    """Models may draft and vote on rules."""
    judge_model: str | None = None
    auto_apply: bool = False
    """A unanimously judged rule is applied without a verdict."""
    offer_mode: Literal["interactive", "unattended"] | None = None
    """Whether agents may ask about their offers. Unset, a repository's config decides, else interactive."""
    stop_prompt: bool = False
    """At the end of a long turn, ask the agent for offers. It costs a model turn."""


def load(store: Path) -> Settings:
    """The environment wins over the file, and the file over the defaults."""
    path = store / FILE_NAME
    try:
        settings = (
            msgspec.toml.decode(decoded(path.read_bytes()), type=Settings) if path.exists() else Settings()
        )
    except msgspec.DecodeError as error:
        raise SettingsError(f"{path} is not valid: {error}. Correct it and try again.") from error
    for name, variable in _VARIABLES.items():
        if value := os.environ.get(variable):
            try:
                settings = msgspec.convert(
                    msgspec.to_builtins(settings) | {name: value}, Settings, strict=False
                )
            except msgspec.ValidationError as error:
                raise SettingsError(f"{variable}={value} is not valid: {error}.") from error
    return msgspec.structs.replace(
        settings,
        provider="claude-code" if settings.provider == "claude" else settings.provider,
        projects={_place(place): name for place, name in settings.projects.items()},
        homes=[_place(place) for place in settings.homes],
        exclude=[_place(place) for place in settings.exclude],
    )


def put(store: Path, name: str, value: object) -> None:
    """Set one top-level key, or with None remove it. The owner's comments stay."""
    import tomlkit

    load(store)
    path = store / FILE_NAME
    document = tomlkit.parse(decoded(path.read_bytes()) if path.exists() else "")
    if value is None:
        document.pop(name, None)
    else:
        document[name] = value
    write_atomically(path, tomlkit.dumps(document).encode())


def _place(given: str) -> str:
    return os.path.expanduser(given).rstrip("/\\") or given
