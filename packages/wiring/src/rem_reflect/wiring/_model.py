"""What is installed into an agent."""

from collections.abc import Callable, Mapping

from msgspec import Struct

MARK = "Written by `rem-reflect setup`"
"""A file of our own says this. One that does not is somebody else's."""


class Hook(Struct, frozen=True):
    program: str
    """The absolute path of the hook program, or of its launcher."""
    windows: bool = False
    guards: bool = False
    permit: bool = True
    """Whether to permit the commands in `PERMITTED` too."""


class Unusable(Exception):
    """Settings that cannot be parsed, or cannot be edited without harm."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


class SharedFile(Struct, frozen=True):
    """The agent's own settings, of which only some entries are ours."""

    name: str
    install: Callable[[str, Hook], str]
    remove: Callable[[str], str]
    blank: str = "{}\n"
    """Stands in for a file that is not there."""


class OwnFile(Struct, frozen=True):
    name: str
    template: str
    is_hook: bool = True


SKILLS = (
    OwnFile("skills/rem-reflect/SKILL.md", "skill.md", is_hook=False),
    OwnFile("skills/rem-reflect-slots/SKILL.md", "slots-skill.md", is_hook=False),
)


class Agent(Struct, frozen=True):
    files: tuple[SharedFile | OwnFile, ...]
    """Named from the agent's folder."""
    steps: Callable[[Mapping[str, str], Hook], list[str]] = lambda texts, hook: []
    """What is left to the owner, given the text of the shared file and of `reads` before installing."""
    reads: tuple[str, ...] = ()
    after_removal: str = ""
    """Said when our entries are cut out of settings that have changed since."""


PERMITTED = (
    *("lesson", "propose --queue", "queue render", "queue targets", "queue brief"),
    *("memory recall", "memory get", "memory remember", "memory correct", "memory todos"),
    *("slot list", "slot get", "slot append", "slot replace", "slot delete"),
)
"""What an agent may run unasked. None can give a verdict: `--queue` rules out `--accept`."""
