"""What happens in a session, as far as checks care.

`call` is the tool call's id, which ties a `Result` to it. `root` is the checkout or worktree that the agent
works in; where that is gone, the session's folder. `folder` is where relative paths start: by default, `root`.
"""


class Event:
    """Something that happened. A subagent's calls belong to its parent's stream; its prompts and ends do not."""

    def __init__(self, *, call: str = "", root: str = "", folder: str = "") -> None:
        self.call, self.root, self.folder = call, root, folder or root

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(tuple(vars(self).values()))

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in vars(self).items())
        return f"{type(self).__name__}({fields})"


class Start(Event):
    """A new session, not a resumed one. Without it, or for a check added later, earlier history is unknown."""


class Prompt(Event):
    """The owner's prompt, which starts a turn. A hook's own follow-up is not one."""


class Command(Event):
    """A shell line that is about to run, whole."""

    def __init__(
        self, line: str, *, call: str = "", root: str = "", folder: str = "", powershell: bool = False
    ) -> None:
        super().__init__(call=call, root=root, folder=folder)
        self.line, self.powershell = line, powershell


class Edit(Event):
    """A change to one file. `added` is the new text, or None if unknown; `removed` is the text it replaces."""

    def __init__(
        self,
        path: str,
        added: str | None = None,
        *,
        removed: str = "",
        call: str = "",
        root: str = "",
        folder: str = "",
    ) -> None:
        super().__init__(call=call, root=root, folder=folder)
        self.path, self.added, self.removed = path, added, removed


class Patch(Event):
    """An `apply_patch` call, which may change several files and counts once."""

    def __init__(self, text: str, *, call: str = "", root: str = "", folder: str = "") -> None:
        super().__init__(call=call, root=root, folder=folder)
        self.text = text


class Skill(Event):
    """The use of a skill, by the agent or through the owner's slash command."""

    def __init__(self, name: str, *, call: str = "", root: str = "") -> None:
        super().__init__(call=call, root=root)
        self.name = name


class Result(Event):
    """How a call ended. `ok` is None if unknown. `ran` is false if a hook or the owner stopped it."""

    def __init__(self, ok: bool | None, *, call: str, ran: bool = True, root: str = "") -> None:
        super().__init__(call=call, root=root)
        self.ok, self.ran = ok, ran


class Finish(Event):
    """The main agent ends its turn."""

    def __init__(self, *, interrupted: bool = False, call: str = "", root: str = "") -> None:
        super().__init__(call=call, root=root)
        self.interrupted = interrupted
