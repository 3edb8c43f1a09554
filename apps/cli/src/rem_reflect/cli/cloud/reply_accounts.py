"""Keeps what Sno said about the latest runs, for the reports."""

from typing import TYPE_CHECKING

from rem_reflect.store import notes
from rem_reflect.store.database import Database

if TYPE_CHECKING:
    from rem_reflect.sno import Account

_NOTE, _MOST_KEPT = "sno accounts", 14


def keep(db: Database, account: "Account") -> None:
    """Stores the account, unless it is empty or its run already has one."""
    known = _kept(db)
    if account.sections and all(each.run_id != account.run_id for each in known):
        notes.put_json(db, _NOTE, [account, *known][:_MOST_KEPT])


def since(db: Database, moment: float) -> list["Account"]:
    """The accounts that arrived at `moment` or later, the newest first."""
    return [each for each in _kept(db) if each.at >= moment]


def _kept(db: Database) -> list["Account"]:
    if notes.get(db, _NOTE) is None:
        return []
    # Most runs never hear from Sno, and need not load its protocol.
    from rem_reflect.sno import Account

    return notes.get_json(db, _NOTE, list[Account])
