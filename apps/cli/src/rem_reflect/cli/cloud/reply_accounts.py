"""Keeps what Sno said about the latest runs, for the reports."""

from rem_reflect.sno import Account
from rem_reflect.store import notes
from rem_reflect.store.database import Database

_NOTE, _MOST_KEPT = "sno accounts", 14


def keep(db: Database, account: Account) -> None:
    """Stores the account, unless it is empty or its run already has one."""
    known = notes.get_json(db, _NOTE, list[Account])
    if account.sections and all(each.run_id != account.run_id for each in known):
        notes.put_json(db, _NOTE, [account, *known][:_MOST_KEPT])


def since(db: Database, moment: float) -> list[Account]:
    """The accounts that arrived at `moment` or later, the newest first."""
    return [each for each in notes.get_json(db, _NOTE, list[Account]) if each.at >= moment]
