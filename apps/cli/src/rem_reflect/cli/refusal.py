"""Failures that the owner can act on. They end a command with a message and exit code 1."""

import sqlite3
from typing import TYPE_CHECKING, Protocol, TypeVar

from rem_reflect.host import folders
from rem_reflect.host.settings import SettingsError
from rem_reflect.store.database import StoreError, is_busy, is_denied

if TYPE_CHECKING:
    from returns.result import Result

_T = TypeVar("_T")


class Refused(Exception):
    """The message says what happened and what to do."""


EXPECTED_ERRORS = (
    Refused,
    SettingsError,
    StoreError,
    sqlite3.Error,
    OSError,
    UnicodeEncodeError,
    UnicodeDecodeError,
)


class _HasReason(Protocol):
    @property
    def reason(self) -> str: ...


def granted(result: "Result[_T, _HasReason]") -> _T:
    """The value of a successful result. A failure raises Refused with its reason."""
    from returns.result import Failure  # Every command loads this module, and many have no result to check.

    if isinstance(result, Failure):
        raise Refused(result.failure().reason)
    return result.unwrap()


def explained(error: Exception) -> str:
    """The message for one of `EXPECTED_ERRORS`."""
    match error:
        case sqlite3.Error():
            return about_database(error, folders.store())
        case OSError():
            return f"{error.filename or 'The system'}: {error.strerror or error}."
        case UnicodeEncodeError():
            return f"{error.object[:80]!a} is not valid UTF-8. Nothing was stored."
        case UnicodeDecodeError():
            start = error.object.decode(error.encoding, "replace")[:40]
            return f"The text that begins {start!r} is not valid {error.encoding}. Save its file as UTF-8."
        case _:
            return str(error)


def about_database(error: sqlite3.Error, store: str) -> str:
    """A message for the owner that says what went wrong with the database, and what to do."""
    code = getattr(error, "sqlite_errorname", "")
    if is_busy(error):
        advice = "Another rem-reflect is writing to it. Try again in a moment."
    elif code.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
        advice = "Check that the disk has room, then try again. Nothing already saved is lost."
    elif code.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
        advice = "It is damaged. `rem-reflect restore` brings back your decisions from the automatic backup."
    elif is_denied(error):
        advice = (
            "Check that the folder can be read and written. If an agent's sandbox is in the way, run the command"
            " alone, with its text in single quotes and no `cd`, pipe or redirect,"
            " or ask to run it outside the sandbox."
        )
    else:
        advice = "Check that the folder can be read and written."
    return f"The store in {store} cannot be used ({error}). {advice}"
