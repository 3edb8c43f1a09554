"""Lists and changes settings by their dotted keys, such as `memory.capture`."""

import os
import tomllib
from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import Any, Literal

import msgspec
from filelock import FileLock
from msgspec import Struct, inspect

from . import settings
from .files import decoded, write_atomically
from .settings import VARIABLES, Settings, SettingsError

_SWITCHES = {"yes": "true", "on": "true", "1": "true", "no": "false", "off": "false", "0": "false"}


class Key(Struct, frozen=True):
    name: str
    meaning: str
    choices: tuple[str, ...]
    """Empty if any value of the right type is allowed."""
    shape: str
    """The name of its type."""


class CurrentSetting(Struct, frozen=True):
    key: str
    value: object
    source: Literal["environment", "file", "default"]
    variable: str | None
    meaning: str


def keys() -> dict[str, Key]:
    return {key.name: key for key in _keys(inspect.type_info(Settings), "")}


def key_named(given: str) -> Key:
    known, name = keys(), given.strip().lower().replace("-", "_")
    if name not in known:
        suggestion = "".join(f" Did you mean `{each}`?" for each in get_close_matches(name, known, 1))
        raise SettingsError(
            f"There is no setting {given!r}.{suggestion} `rem-reflect config --list` names them all."
        )
    return known[name]


def listing(store: Path) -> list[CurrentSetting]:
    written = settings.in_file(store)
    values = msgspec.to_builtins(settings.with_variables(settings.checked(written, store)))
    return [
        CurrentSetting(
            name, _value_at(values, name), _source(name, written), VARIABLES.get(name), key.meaning
        )
        for name, key in keys().items()
    ]


def parsed(key: Key, text: str) -> object:
    """What the owner typed, as the key's type."""
    word = text.strip()
    if key.shape == "BoolType":
        word = _SWITCHES.get(word.lower(), word.lower())
    if key.choices and word.lower() not in key.choices:
        raise SettingsError(f"{key.name} is one of: {', '.join(key.choices)}.")
    if key.shape in ("StrType", "LiteralType"):
        return word.lower() if key.choices else word
    if key.shape == "ListType" and not word.startswith("["):
        return [part.strip() for part in word.split(",") if part.strip()]
    try:
        return tomllib.loads(f"value = {word}")["value"]
    except (ValueError, RecursionError) as error:
        wanted = {"ListType": 'a list like ["a", "b"]', "DictType": 'a table like { "a" = "b" }'}
        raise SettingsError(f"{key.name} takes {wanted.get(key.shape, 'a number')}.") from error


def spelt(value: object) -> str:
    """A value as the owner would type it."""
    import tomlkit  # It is slow to load, and every run loads this module.

    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update(value)
        return table.as_string()
    if value is None:
        return ""
    return value if isinstance(value, str) else tomlkit.item(value).as_string()


def put(store: Path, name: str, value: object) -> None:
    """Sets a key, or removes it if `value` is None.

    Comments are kept, and an invalid result is not written.
    """
    import tomlkit

    store.mkdir(mode=0o700, parents=True, exist_ok=True)
    path, (table, _, leaf) = store / settings.FILE_NAME, name.rpartition(".")
    with FileLock(store / "config.lock", mode=0o600):
        settings.in_file(store)
        document = tomlkit.parse(decoded(path.read_bytes()) if path.exists() else "")
        section = document.setdefault(table, tomlkit.table()) if table else document
        if not isinstance(section, dict):
            raise SettingsError(f"`{table}` in {path} is not a table. Correct it and try again.")
        if value is None:
            section.pop(leaf, None)
        else:
            section[leaf] = value
        try:
            msgspec.toml.decode(text := tomlkit.dumps(document), type=Settings)
        except msgspec.DecodeError as error:
            raise SettingsError(f"{error}. {path} was not changed.") from error
        write_atomically(path, text.encode())


def _keys(info: inspect.Type, prefix: str) -> Iterator[Key]:
    for field in info.fields if isinstance(info, inspect.StructType) else ():
        if not isinstance(field.type, inspect.Metadata):
            yield from _keys(field.type, f"{field.name}.")
            continue
        shape = (
            field.type.type.types[0] if isinstance(field.type.type, inspect.UnionType) else field.type.type
        )
        choices = ("true", "false") if isinstance(shape, inspect.BoolType) else getattr(shape, "values", ())
        meaning = (field.type.extra_json_schema or {})["description"]
        yield Key(prefix + field.name, meaning, tuple(choices), type(shape).__name__)


def _value_at(values: dict[str, Any], name: str) -> object:
    table, _, leaf = name.rpartition(".")
    return (values.get(table, {}) if table else values).get(leaf)


def _source(name: str, written: dict[str, Any]) -> Literal["environment", "file", "default"]:
    if os.environ.get(VARIABLES.get(name, ""), "").strip():
        return "environment"
    return "default" if _value_at(written, name) is None else "file"
