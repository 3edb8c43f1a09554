"""What `setup`, `login` and model calls need to know about an agent's files."""

from abc import abstractmethod
from importlib import import_module
from pathlib import Path
from typing import Protocol, cast

from rem_reflect.agents import AGENTS

from ..sources import Home


class Installation(Protocol):
    """An agent's module subclasses this, overrides what differs, and offers the result as `INSTALLATION`."""

    @abstractmethod
    def profiles(self, home: Home) -> list[Path]:
        """The folders to install into: the one in use first, then those of the agent's other profiles."""

    def shared_file(self, home: Home, profile: Path, name: str) -> Path:
        """The path of the settings file in which a profile's hooks are registered."""
        return profile / name

    def has_other_files(self, home: Home) -> bool:
        """Whether files outside its folder show that it is installed. Two agents may share that folder."""
        return False

    def config_file(self, home: Home) -> Path | None:
        """The settings file that a model call has to read, if any."""
        return None

    def merged_config(self, home: Home) -> str | None:
        """The text of the settings for a model call, if the agent merges them from several files."""
        return None

    def prepare_call(self, home: Home, store: Path) -> dict[str, str]:
        """Creates any files that a model call needs, and returns the variables to add to its environment."""
        return {}

    def login_files(self, home: Home) -> dict[str, Path]:
        """The files to link into a call's temporary folder, by their names there, if that is the CLI's home."""
        return {}

    def forget_login(self, store: Path) -> None:
        """Deletes any copy of the login that `prepare_call` made."""
        return


def of(agent: str) -> Installation:
    """The `INSTALLATION` of the module that the agent's row names."""
    return cast(Installation, import_module(f"{__package__}.{AGENTS[agent].home}").INSTALLATION)
