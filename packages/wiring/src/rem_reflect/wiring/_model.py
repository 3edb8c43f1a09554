"""What is installed into an agent."""

from collections.abc import Callable, Mapping
from typing import Literal, get_args

from msgspec import Struct

MARK = "Written by `rem-reflect setup`"
"""Every file that we own contains this. A file without it belongs to somebody else."""

Need = Literal["commands", "edits", "skills", "results", "finishing"]
"""What a check asks of an agent's hooks.

- commands, edits, skills: to see each call of that kind before it runs, and to stop it.
- results: to hear how those calls ended.
- finishing: to send the agent back at the end of a turn.
"""
ALL_NEEDS: frozenset[Need] = frozenset(get_args(Need))


class Hook(Struct, frozen=True):
    program: str
    """The absolute path of the hook program, or of its launcher."""
    windows: bool = False
    guards: bool = False
    """Whether a guard is in force. It needs `commands`."""
    permit: bool = True
    """Whether to permit the commands in `PERMITTED` too."""
    home: str = ""
    """The owner's home folder. A launcher inside it is named from there, so that settings can be synced."""
    checks: frozenset[Need] = frozenset()
    """What the checks in force need."""
    posix_shell: bool = True
    """False on Windows without Git Bash."""
    slots: bool = True
    """Whether slots are on. If not, their commands are not permitted."""
    is_installed: bool = False
    """Whether it is in the agent's files already, so that they are judged as they stand."""
    subagents: bool = True
    """Whether subagents are told lessons as they start. Checks work without that."""

    @property
    def needs(self) -> frozenset[Need]:
        """What the guards and the checks need together. If it is empty, no hook is added for them."""
        return self.checks | {"commands"} if self.guards else self.checks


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
    """The text to start from when the file is missing or empty."""


class OwnFile(Struct, frozen=True):
    """A file that is wholly ours, written from a template."""

    name: str
    template: str
    is_hook: bool = True


SKILLS = (
    OwnFile("skills/rem-reflect/SKILL.md", "skill.md", is_hook=False),
    # A skill of its own, since Codex may show its model only the names of skills.
    OwnFile("skills/rem-reflect-learn/SKILL.md", "learn-skill.md", is_hook=False),
    OwnFile("skills/rem-reflect-slots/SKILL.md", "slots-skill.md", is_hook=False),
)


class AgentSetup(Struct, frozen=True):
    files: tuple[SharedFile | OwnFile, ...]
    """Their names are relative to the agent's folder."""
    steps: Callable[[Mapping[str, str], Hook], list[str]] = lambda texts, hook: []
    """Returns the steps left to the owner, given the texts of the shared file and `reads` before setup."""
    reads: tuple[str, ...] = ()
    """Other files that `steps` needs. They are never written."""
    after_removal: str = ""
    """A note for the owner, shown when we uninstall from settings that changed after setup."""
    meets: frozenset[Need] = frozenset()
    """The needs that this agent's hooks can meet. A lesson whose check needs more is only told here."""
    optional_steps: Callable[[Mapping[str, str]], list[str]] = lambda texts: []
    """Returns the steps that would give the agent more, but that no hook or check waits for."""


PERMITTED = (
    *("lesson", "propose --queue", "queue render", "queue targets", "queue brief"),
    *("memory recall", "memory get", "memory remember", "memory correct", "memory todos"),
    *("slot list", "slot get", "slot append", "slot replace", "slot delete"),
    *("lessons", "show", "receipts", "status", "search --here"),
)
"""The commands that an agent may run without asking.

None reaches past the agent's project, and none gives a verdict: `--queue` rules out `--accept`.
"""


def permitted(hook: Hook) -> list[str]:
    """The commands in `PERMITTED` that this owner's agents have a use for."""
    return [words for words in PERMITTED if hook.slots or not words.startswith("slot ")]
