"""What a command works on: the store, the settings, the homes and the time."""

import time
from functools import cached_property
from pathlib import Path

from rem_reflect.host import folders, settings
from rem_reflect.host.settings import Settings
from rem_reflect.host.sources import Home
from rem_reflect.store import database, masking_mark
from rem_reflect.store.database import Database


class Context:
    def __init__(
        self, *, now: float | None = None, store: Path | None = None, home: Home | None = None
    ) -> None:
        self.now = time.time() if now is None else now
        self.store = store or Path(folders.store())
        self.home = home or Home(Path(folders.home()), is_own=True)

    @cached_property
    def db(self) -> Database:
        """The database, up to date. Do not first ask for it while holding the backups' lock."""
        db = database.connect(str(self.store))
        if not masking_mark.is_current(db):
            from .remasking import mask_again

            mask_again(self.store, db)
        return db

    @cached_property
    def settings(self) -> Settings:
        return settings.load(self.store)

    @property
    def day(self) -> str:
        """The owner's local date."""
        return time.strftime("%Y-%m-%d", time.localtime(self.now))

    @property
    def backups(self) -> Path:
        return self.store / "backups"

    @property
    def run_name(self) -> str:
        return time.strftime("%Y%m%d-%H%M", time.localtime(self.now))

    def window_start(self, since: float | None) -> float:
        """The time from which to read history: `since`, or else `window_days` ago."""
        return self.now - self.settings.window_days * 86_400 if since is None else since

    @property
    def homes(self) -> list[Home]:
        return [self.home, *(Home(Path(folder)) for folder in self.settings.homes)]
