"""Finds the files that a patch or a shell command changes, where it names them literally."""

from __future__ import annotations

from itertools import pairwise

from rem_reflect import shell

from ._events import Edit

_FILE_HEADS = ("*** Add File: ", "*** Update File: ", "*** Delete File: ")
_MOVE_HEAD = "*** Move to: "
_WRITING_CMDLETS = ("set-content", "add-content", "out-file", "new-item", "clear-content")
_CMDLET_SWITCHES = ("-force", "-recurse", "-append", "-nonewline")
_CMDLET_NAMES = {"remove-item": "rm", "del": "rm", "move-item": "mv", "copy-item": "cp"}
# Programs that change the files that they are given, each with its options that take a value.
_TAKE_VALUES = {
    "rm": (), "unlink": (), "tee": (), "touch": ("-d", "-t", "-r"), "truncate": ("-s", "-r"),
    "mv": ("-t", "-S"), "cp": ("-t", "-S"), "sed": ("-e", "-f", "--expression", "--file"), "perl": (),
}  # fmt: skip

# A file with its added text, or None if unknown. A path that ends in `/` may be a folder.
_Change = tuple[str, str | None]


def patch_edits(text: str, *, call: str = "", root: str = "", folder: str = "") -> list[Edit]:
    """An edit for each file of an `apply_patch` text, with its added and removed lines. A move gives two."""
    files: list[tuple[str, list[str], list[str]]] = []
    inside = False
    for line in text.replace("\r\n", "\n").split("\n"):
        if line.startswith((*_FILE_HEADS, _MOVE_HEAD)):
            files.append((line.partition(": ")[2].strip(), [], []))
            inside = True
        elif line.startswith("*** End Patch"):
            inside = False
        elif inside and line.startswith(("+", "-")):
            _, added, removed = files[-1]
            (added if line[0] == "+" else removed).append(line[1:])
    return [
        Edit(path, "\n".join(added), removed="\n".join(removed), call=call, root=root, folder=folder)
        for path, added, removed in files
        if path
    ]


def shell_edits(call: shell.Invocation, piped_from: shell.Invocation | None) -> list[Edit]:
    """The edits that one run of a program makes, with paths from the folder that it runs in."""
    program = shell.base_name(call.words[0]).lower()
    given = _input(call, piped_from)
    if program in ("apply_patch", "applypatch"):
        return patch_edits(given or "\n".join(call.words[1:]))
    printed = given if program == "tee" or call.words == ("cat",) else _printed(call)
    outputs = {target for operator, target in call.redirects if not operator.startswith("2")}
    changes = [(path, printed if path in outputs else None) for path in call.written]
    if not call.help_option:
        changes += _changes(program, call.words[1:], given)
    return [Edit(path, added) for path, added in changes if _is_literal(path)]


def _is_literal(path: str) -> bool:
    return bool(path) and not any(sign in path for sign in "$`*?{(\n") and path.lower() not in ("nul", "-")


def _input(call: shell.Invocation, piped_from: shell.Invocation | None) -> str | None:
    """The text on the call's standard input, if the line holds it."""
    if call.documents:
        return call.documents[-1]
    for operator, text in call.redirects:
        if operator == "<<<":
            return text
    if piped_from is None:
        return None
    return _input(piped_from, None) if piped_from.words == ("cat",) else _printed(piped_from)


def _printed(call: shell.Invocation) -> str | None:
    if call.words[0].lower() not in ("echo", "printf", "write-output"):
        return None
    text = " ".join(call.words[1:])
    return None if "$(" in text else text.replace("\\n", "\n")


def _changes(program: str, arguments: tuple[str, ...], given: str | None) -> list[_Change]:
    if program == "git" and arguments[:1] in (("rm",), ("mv",)):
        if {"--cached", "-n", "--dry-run"} & set(arguments):
            return []
        program, arguments = arguments[0], arguments[1:]
    if program in _WRITING_CMDLETS or program in _CMDLET_NAMES:
        return _cmdlet_changes(program, arguments, given)
    if program not in _TAKE_VALUES:
        return []
    files = [
        word
        for previous, word in pairwise(("", *arguments))
        if word and word[0] != "-" and previous not in _TAKE_VALUES[program]
    ]
    options = [word for word in arguments if word[:1] == "-"]
    if program in ("sed", "perl"):
        return [(path, None) for path in _edited_in_place(program, options, files)]
    if program in ("mv", "cp"):
        files += [word + "/" for previous, word in pairwise(arguments) if previous == "-t"]
        return _moves(program, files)
    if program == "rm" and any(
        (each[1:2] != "-" and "r" in each.lower()) or each == "--recursive" for each in options
    ):
        return [(path + "/", "") for path in files]
    return [(path, given if program == "tee" else "") for path in files]


def _edited_in_place(program: str, options: list[str], operands: list[str]) -> list[str]:
    flags = [each.lstrip("-0123456789Enprsuwzl") for each in options if each[1:2] != "-"]
    if not any(each[:1] == "i" for each in flags) and not any(
        each.startswith("--in-place") for each in options
    ):
        return []
    if operands[:1] in ([".bak"], [".orig"]):  # On macOS, the backup's ending is a word of its own.
        operands = operands[1:]
    has_script_option = any(each.partition("=")[0] in _TAKE_VALUES[program] for each in options)
    return operands if has_script_option else operands[1:]


def _moves(program: str, files: list[str]) -> list[_Change]:
    if len(files) < 2:
        return []
    *sources, target = files
    into_folder = len(sources) > 1 or target.endswith(("/", "\\")) or target in (".", "..")
    names = [source.replace("\\", "/").rstrip("/").rpartition("/")[2] for source in sources]
    targets = [f"{target}/{name}" for name in names] if into_folder else [target]
    gone: list[_Change] = [(path, "") for path in sources] if program == "mv" else []
    return gone + [(path, None) for path in targets]


def _cmdlet_changes(cmdlet: str, arguments: tuple[str, ...], given: str | None) -> list[_Change]:
    named: dict[str, str] = {}
    operands = []
    for previous, word in pairwise(("", *arguments)):
        if word.lower() == "-whatif":
            return []
        if previous[:1] == "-" and previous.lower() not in _CMDLET_SWITCHES:
            named[previous.lower()] = word
        elif word[:1] != "-":
            operands.append(word)
    operands = [named[each] for each in ("-path", "-literalpath", "-filepath") if each in named] + operands
    if cmdlet in _WRITING_CMDLETS:
        text = named.get("-value", operands[1] if operands[1:] else given)
        return [(path, text) for path in operands[:1]]
    if _CMDLET_NAMES[cmdlet] == "rm":
        ending = "/" if "-recurse" in map(str.lower, arguments) else ""
        return [(path + ending, "") for path in operands]
    return _moves(
        _CMDLET_NAMES[cmdlet], operands + [named[each] for each in ("-destination",) if each in named]
    )
