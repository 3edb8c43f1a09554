"""What earlier commands on a line leave for later ones: the folder, variables and sourced files."""

from ._folders import folder_after
from ._patterns import lazy_pattern
from ._programs import ASSIGNMENT, Words

# Only this many of the latest variables, sourced files and folders are kept, so that time stays linear.
_MAX_KEPT = 64
_MAX_VALUE = 1024
_VARIABLE = lazy_pattern(r"\$(?:\{(\w++)\}|(\w++))")
_OWN_CHECKOUT = lazy_pattern(r"\$\((?:git rev-parse --show-toplevel|pwd)\)|\$\{?PWD\b\}?")
_ACTIVATORS = ("conda", "mamba", "micromamba", "pyenv", "rbenv", "nvm", "fnm", "rvm", "sdk", "asdf", "mise")
_ACTIVATE_SCRIPTS = ("/activate", "\\activate", "activate.ps1", "activate.bat")


class ShellState:
    """Its fields are replaced and never changed in place, so copies and parsed commands can share them."""

    __slots__ = ("exported", "exports_all", "folder", "previous", "pushed", "sourced", "values")

    def __init__(self) -> None:
        self.folder: str | None = ""
        self.previous: str | None = None
        self.pushed: tuple[str | None, ...] = ()
        self.values: dict[str, str] = {"HOME": "~"}
        self.exported: dict[str, str] = {}
        self.exports_all = False
        self.sourced: Words = ()

    def copy(self) -> "ShellState":
        other = ShellState()
        for field in self.__slots__:
            setattr(other, field, getattr(self, field))
        return other

    def expanded(self, word: str) -> str:
        """The word with the values of the variables that the line has set."""
        if "$" not in word or len(word) > _MAX_VALUE:
            return word
        text = _VARIABLE.sub(lambda found: self.values.get(found[1] or found[2], found[0]), word)
        return text if len(text) <= _MAX_VALUE else word

    def folder_at(self, start: str | None, target: str) -> str | None:
        """Where `target` leads from `start`. The top of the checkout counts as the folder itself."""
        return folder_after(start, _OWN_CHECKOUT.sub(".", self.expanded(target)))

    def assign(self, word: str, export: bool = False) -> None:
        """Takes in `NAME=value`, or the bare `NAME` of an `export`."""
        name, equals, value = word.partition("=")
        name = name.removesuffix("+")
        value = self.expanded(value) if equals else self.values.get(name, f"${name}")
        self.values = _with(self.values, name, value)
        if export or self.exports_all or name in self.exported or name == "PATH":
            self.exported = _with(self.exported, name, value)

    def unset(self, names: Words) -> None:
        self.values = {name: value for name, value in self.values.items() if name not in names}
        self.exported = {name: value for name, value in self.exported.items() if name not in names}

    def run(self, words: Words) -> None:
        """Takes in what this command changes in its shell."""
        name, arguments = words[0].lower(), words[1:]
        if name in ("cd", "chdir", "pushd", "popd", "set-location", "push-location", "pop-location"):
            self._move(name, arguments)
        elif name in ("export", "declare", "typeset", "local", "readonly"):
            self._declare(arguments, name == "export" or any(w[:1] == "-" and "x" in w for w in arguments))
        elif name == "unset":
            self.unset(arguments)
        elif name == "set" and arguments and ASSIGNMENT.match(arguments[0]):
            self.assign(arguments[0], export=True)
        elif name == "set" and arguments:
            self.exports_all = "allexport" in arguments or (arguments[0][:1] == "-" and "a" in arguments[0])
        elif name.startswith("$env:") and "=" in (text := "".join(words)):
            self.assign(text[len("$env:") :], export=True)
        elif name in ("source", ".") and arguments:
            self._source(arguments[0])
        elif _activates(name, arguments):
            self._source(" ".join(words))

    def _declare(self, arguments: Words, export: bool) -> None:
        for word in arguments:
            if word.startswith(("$", "`")):
                self._source(word)
            elif not word.startswith("-"):
                self.assign(word, export)

    def _source(self, what: str) -> None:
        self.sourced = (*self.sourced, what)[-_MAX_KEPT:]

    def _move(self, name: str, arguments: Words) -> None:
        target = next((word for word in arguments if word == "-" or not word.startswith("-")), "~")
        if len(arguments) == 2 and target.lower() == "/d":
            target = arguments[1]
        if name.startswith("pop"):
            folder, self.pushed = self.pushed[-1] if self.pushed else None, self.pushed[:-1]
        else:
            folder = self.previous if target == "-" else self.folder_at(self.folder, target)
        if name.startswith("push"):
            self.pushed = (*self.pushed, self.folder)[-_MAX_KEPT:]
        self.previous, self.folder = self.folder, folder


def _activates(name: str, arguments: Words) -> bool:
    """Whether the command changes the environment in a way that the line does not spell out."""
    if name in _ACTIVATORS or name == "module":
        return arguments[:1] in (("activate",), ("use",), ("shell",), ("local",), ("load",))
    if name == "eval":
        return bool(arguments) and arguments[0].startswith(("$", "`"))
    return name == "workon" or name.endswith(_ACTIVATE_SCRIPTS)


def _with(values: dict[str, str], name: str, value: str) -> dict[str, str]:
    return dict([*values.items(), (name, value)][-_MAX_KEPT:])
