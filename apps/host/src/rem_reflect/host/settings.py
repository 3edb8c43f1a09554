"""The owner's settings: `config.toml` in the store."""

import os
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from .files import decoded

FILE_NAME = "config.toml"
_VARIABLES = {"window_days": "REFLECT_WINDOW_DAYS"}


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
        projects={_place(place): name for place, name in settings.projects.items()},
        homes=[_place(place) for place in settings.homes],
        exclude=[_place(place) for place in settings.exclude],
    )


def _place(given: str) -> str:
    return os.path.expanduser(given).rstrip("/\\") or given
