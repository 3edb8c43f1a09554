"""Reads a check's sentence."""

from __future__ import annotations

import re

from rem_reflect import shell

MAX_LENGTH = 500

FORMS = (
    "never run `COMMAND`",
    "never run `COMMAND` with `OPTION`",
    "never edit `GLOB`",
    "never write `TEXT` in `GLOB`",
    "run `COMMAND` with `OPTION`",
    "run `COMMAND` before `COMMAND`",
    "run `COMMAND` before finishing if `GLOB` changed",
    "edit `GLOB` before finishing if `GLOB` changed",
    "use skill `NAME` before `COMMAND` if `GLOB` changed",
)

_QUOTES = "`\"'"
_STEPS = {"run _": "run", "edit _": "edit", "use skill _": "use skill"}
# Each sentence's keywords, with `_` for a quoted part: its form, its step, and the fields that the parts fill.
_SHAPES: dict[str, tuple[str, str, tuple[str, ...]]] = {
    "never run _": ("never run", "", ("command",)),
    "never run _ with _": ("never run", "", ("command", "option")),
    "never edit _": ("never edit", "", ("glob",)),
    "never write _ in _": ("never write", "", ("text", "glob")),
    "run _ with _": ("run with", "", ("command", "option")),
} | {
    f"{start} before {moment}{condition}": ("before", step, ("target", *command, *glob))
    for start, step in _STEPS.items()
    for moment, command in (("_", ("command",)), ("finishing", ()))
    for condition, glob in (("", ()), (" if _ changed", ("glob",)))
}


class Check:
    """A rule, made by `parse`. Parts that its form lacks are empty. Checks with one sentence are equal."""

    __slots__ = ("command", "form", "glob", "mistake", "option", "sentence", "step", "target", "text")

    def __init__(self, sentence: str, form: str, step: str, parts: dict[str, str]) -> None:
        self.sentence = sentence
        """The canonical sentence."""
        self.form = form
        """`never run`, `never edit`, `never write`, `run with`, `before` or `mistake`."""
        self.step = step
        """For `before`: `run`, `edit` or `use skill`."""
        self.target = parts.get("target", "")
        """The step's command, glob or skill."""
        self.command = parts.get("command", "")
        """The command that is judged. For `before` it is the moment, and empty means finishing."""
        self.option = parts.get("option", "")
        """What follows `with`."""
        self.glob = parts.get("glob", "")
        """The files of `never edit`, `never write` or `if`."""
        self.text = parts.get("text", "")
        self.mistake: shell.Mistake | None = None

    @property
    def at_finish(self) -> bool:
        """Whether it is judged at the end of a turn."""
        return self.form == "before" and not self.command

    @property
    def needs(self) -> frozenset[str]:
        """The events that it must see: some of `command`, `edit`, `skill`, `result`, `prompt` and `finish`."""
        wanted = {
            "command": True,
            "edit": bool(self.glob) or self.step == "edit" or self.at_finish,
            "skill": self.step == "use skill",
            "result": self.form == "before",
            "prompt": self.form == "before",
            "finish": self.at_finish,
        }
        return frozenset(kind for kind, needed in wanted.items() if needed)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Check) and self.sentence == other.sentence

    def __hash__(self) -> int:
        return hash(self.sentence)

    def __str__(self) -> str:
        return self.sentence

    def __repr__(self) -> str:
        return f"Check({self.sentence!r})"


class Unparsed:
    """Why a text is no check, and the nearest form. `str` gives both."""

    __slots__ = ("hint", "reason")

    def __init__(self, reason: str, hint: str) -> None:
        self.reason, self.hint = reason, hint

    def __str__(self) -> str:
        return f"{self.reason} The nearest form is: {self.hint}"

    def __repr__(self) -> str:
        return f"Unparsed({self.reason!r}, {self.hint!r})"


def guard(mistake: shell.Mistake, name: str) -> Check:
    """A check that a known bad command breaks. `name`, such as its lesson's id, stands in for a sentence."""
    check = Check(name, "mistake", "", {})
    check.mistake = mistake
    return check


def parse(sentence: str) -> Check | Unparsed:
    """The check that `sentence` states, or why it states none. It accepts any text."""
    sentence = sentence.strip()
    if len(sentence) > MAX_LENGTH:
        return Unparsed(f"A check has at most {MAX_LENGTH} characters.", _nearest(sentence[:MAX_LENGTH]))
    keywords, quoted = _split(sentence.removesuffix("."))
    shape = " ".join(keywords)
    if shape not in _SHAPES or keywords.count("_") != len(quoted):
        reason = "That is not a check." if quoted else "A check has its commands and paths in backticks."
        return Unparsed(reason, _nearest(shape))
    form, step, fields = _SHAPES[shape]
    parts = {
        name: part if name == "text" else part.strip() for name, part in zip(fields, quoted, strict=True)
    }
    for name, part in parts.items():
        kind = {"run": "command", "edit": "glob"}.get(step, name) if name == "target" else name
        if fault := _fault(kind, part):
            return Unparsed(fault, _nearest(shape))
    canonical = shape.replace("_", "{}").format(*map(_quoted, parts.values()))
    return Check(canonical, form, step, parts)


def _split(sentence: str) -> tuple[list[str], list[str]]:
    """The words outside quotes in lower case, with `_` for each quoted part, and those parts."""
    keywords, quoted = [], []
    while sentence := sentence.lstrip():
        end = sentence.find(sentence[0], 1) if sentence[0] in _QUOTES else -1
        if end > 0:
            keywords.append("_")
            quoted.append(sentence[1:end])
            sentence = sentence[end + 1 :].removeprefix(",")
        else:
            word = sentence.split(maxsplit=1)[0]
            keywords.append(word.lower())
            sentence = sentence[len(word) :]
    return keywords, quoted


def _quoted(part: str) -> str:
    quote = next(each for each in _QUOTES if each not in part)
    return quote + part + quote


def _fault(kind: str, part: str) -> str:
    """Why the quoted part could never match, or an empty string."""
    if not part.strip() or (kind == "option" and not all(each.strip() for each in part.split("|"))):
        return "A quoted part is empty."
    if not part.isprintable():
        return "A quoted part must be one line of visible text."
    if kind == "command" and not _is_one_command(part):
        return f"{_quoted(part)} must be one command, with no pipe, list or redirection."
    if kind == "glob" and (part.startswith(("!", "~", "../")) or part[1:3] in (":/", ":\\")):
        return f"{_quoted(part)} must be a glob from the checkout's root, with no `!`."
    return ""


def _is_one_command(text: str) -> bool:
    if text[0].isalpha() and text.replace(" ", "").replace("-", "").isalnum():
        return True
    calls = shell.parse(text)
    return len(calls) == 1 and not calls[0].redirects


def _nearest(text: str) -> str:
    """The form that the words of `text` come closest to."""
    words = set(re.findall(r"[a-z]+", text.lower()))
    forbids = words & {"never", "not", "don", "dont", "no", "avoid"}
    edits = words & {"edit", "modify", "change", "touch", "update", "delete"}
    if "skill" in words:
        return FORMS[8]
    if words & {"before", "after", "finishing"}:
        if edits and "run" not in words:
            return FORMS[7]
        return FORMS[6] if words & {"after", "finishing", "finish", "done", "if"} else FORMS[5]
    if words & {"write", "put"}:
        return FORMS[3]
    if edits:
        return FORMS[2]
    if forbids and "without" not in words:
        return FORMS[1] if "with" in words else FORMS[0]
    return FORMS[4]
