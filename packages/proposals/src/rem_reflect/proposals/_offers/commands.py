"""A target's command line, and how an offer's words reach it as data and never as code."""

import re
from collections.abc import Iterator, Mapping

_PLACEHOLDER = re.compile(r"\{(id|title|ref|kind|agent|target|session)\}")
_QUOTED = r"""'[^']*'|"(?:\\.|[^"\\])*+"|\\."""
_TOKEN = re.compile(
    rf"""(?P<comment>\#[^\n]*)
    |(?P<redirect>\d*[<>]+[&|]?)
    |(?P<separator>[;&|()`\n])
    |(?P<word>(?:{_QUOTED}|[^\s;&|()`<>'"\\])++)""",
    re.VERBOSE | re.DOTALL,
)
_PIECE = re.compile(rf"""{_QUOTED}|[^'"\\]+""", re.DOTALL)
# After one of these the shell quotes by other rules, or evaluates what it has expanded.
_NESTING = re.compile(r"\$[(\[']|`|<<|\(\(|\[\[|\$\{(?!\w+\})|[$\\]" + _PLACEHOLDER.pattern)
_PLAIN_TEXT = re.compile(r"(?:[\w =:/.,@#+%~?\[\]-]|\$\w+|\$\{\w+\})*+")
_ASSIGNMENT = re.compile(r"\w+=")
_KEYWORDS = {"if", "then", "elif", "else", "while", "until", "do", "!", "{"}
_WRAPPERS = re.compile(r"env|exec|command|builtin|sudo|doas|nohup|nice|time|timeout|setsid|stdbuf|busybox")
_INTERPRETERS = re.compile(
    r"(ba|da|z|k|mk|a|c|tc|fi)?sh|pwsh|powershell|(python|pypy|perl|ruby|php|lua)[\d.]*|py|node|bun|deno"
    r"|osascript|rscript"
)
_EVALUATORS = re.compile(
    r"eval|source|trap|alias|let|declare|typeset|ssh|su|runuser|watch|xargs|parallel|flock|script|tmux|screen"
    r"|[gmn]?awk|g?sed|make|find|sqlite3|psql|mysql|cmd|wsl|.*\.(bat|cmd)"
)
_SCRIPT_INSTEAD = "Call a script instead, and give it the placeholder as an argument."


def shell_line(template: str, values: dict[str, str]) -> tuple[str, dict[str, str]]:
    """The shell command for `template`, and the environment variables that it reads.

    Values are passed only as variables, each quoted to suit the quotes that it stands in.
    """
    line = _TOKEN.sub(lambda token: _PIECE.sub(_with_variables, token["word"] or "") or token[0], template)
    return line, {f"OFFER_{name.upper()}": value for name, value in values.items()}


def _with_variables(found: re.Match[str]) -> str:
    piece = found[0]
    form = {'"': "${{OFFER_{}}}", "'": "'\"$OFFER_{}\"'"}.get(piece[0], '"$OFFER_{}"')
    return _PLACEHOLDER.sub(lambda name: form.format(name[1].upper()), piece)


def fault_in_command(template: str) -> str | None:
    """Why an offer's words could run as code in this command, or None."""
    placeholders = list(_PLACEHOLDER.finditer(template))
    if placeholders and (nesting := _NESTING.search(template, 0, placeholders[-1].end())):
        return f"has a placeholder in or after `{nesting[0]}`, where quotes do not hold. {_SCRIPT_INSTEAD}"
    if placeholders and _TOKEN.sub("", template).strip():
        return "has a quote that is not closed."
    has_values = bool(placeholders) or "OFFER_" in template
    for words, _ in _simple_commands(template):
        if fault := _fault_in_words(words, has_values):
            return f"{fault} {_SCRIPT_INSTEAD}"
    return None


def _fault_in_words(words: list[str], has_values: bool) -> str | None:
    for word in filter(_PLACEHOLDER.search, words):
        if not _PLAIN_TEXT.fullmatch(_PLACEHOLDER.sub("", _unquoted(word))):
            return f"has a placeholder in {word}, which looks like code."
    call = _without_prefixes(words)
    if not call:
        return None
    program = _unquoted(call[0])
    if _PLACEHOLDER.search(program) or (has_values and re.fullmatch(r"\$\{?[\w@*]*\}?", program)):
        return f"lets {call[0]} choose the program."
    if _program_name(program) == "eval" or program == "$":
        return "evaluates text as a command."
    if _INTERPRETERS.fullmatch(_program_name(program)) and set(call[1:]) <= {"-", "-s", "/dev/stdin"}:
        return f"lets {program} run its standard input."
    # A program that runs code may stand behind any other, as in `docker exec box sh -c …`.
    for place, word in enumerate(call):
        name, arguments = _program_name(word), call[place + 1 :]
        if not (has_values and any(map(_holds_a_value, arguments))):
            break
        is_evaluator = word == "." or _EVALUATORS.fullmatch(name)
        if (place == 0 and is_evaluator) or (_INTERPRETERS.fullmatch(name) and not _runs_a_file(arguments)):
            return f"hands a placeholder to {word}, which can run it as code."
        takes_code = word in ("-c", "-e", "--eval", "--exec", "--command")
        if takes_code and " " in arguments[0] and _holds_a_value(arguments[0]):
            return f"has a placeholder in the code after {word}."
    return None


def fault_in_values(template: str, values: Mapping[str, str]) -> str | None:
    """Why these values would be more than text to the command: an option, or a way out of a folder."""

    def filled(word: str) -> str:
        return _PLACEHOLDER.sub(lambda found: values.get(found[1], ""), _unquoted(word))

    for words, files in _simple_commands(template):
        before_dashes = words[: words.index("--")] if "--" in words else words
        for word in filter(_PLACEHOLDER.search, before_dashes):
            if filled(word).startswith("-") and not _unquoted(word).startswith("-"):
                return f"would read {filled(word)!r} as an option. Reword it, or put `--` before {word}."
        paths = [*files, *(word for word in words if "/" in word)]
        for word in filter(_PLACEHOLDER.search, paths):
            given = [values.get(name, "") for name in _PLACEHOLDER.findall(word)]
            parts = {part.lower() for value in given for part in re.split(r"[/\\]", value)}
            is_absolute = re.match(r"[/\\]|\w:[/\\]", filled(word)) and _PLACEHOLDER.match(_unquoted(word))
            if is_absolute or parts & {"..", ".git"}:
                return f"would reach {filled(word)!r}, outside its folder. Reword it."
    return None


def _simple_commands(template: str) -> Iterator[tuple[list[str], list[str]]]:
    """Each command between separators: its words, and the files that it redirects."""
    words, files, is_file = list[str](), list[str](), False
    for token in _TOKEN.finditer(template):
        if token["separator"]:
            yield words, files
            words, files = [], []
        elif token["word"]:
            (files if is_file else words).append(token[0])
        is_file = bool(token["redirect"])
    yield words, files


def _without_prefixes(words: list[str]) -> list[str]:
    """The words from the program on, without keywords, assignments, or wrappers such as `timeout 5`."""
    is_wrapped = False
    for place, word in enumerate(words):
        if _WRAPPERS.fullmatch(_program_name(word)):
            is_wrapped = True
        elif not (word in _KEYWORDS or _ASSIGNMENT.match(word) or (is_wrapped and re.match(r"[-\d]", word))):
            return words[place:]
    return []


def _runs_a_file(arguments: list[str]) -> bool:
    """Whether an interpreter is given a script or module first, so that the rest are its arguments."""
    first = _unquoted(arguments[0])
    if first == "-m":
        return len(arguments) > 1 and not _holds_a_value(arguments[1])
    return bool(re.fullmatch(r"(?!-)[\w$~./:-]*[./][\w-]+", first)) and not re.fullmatch(r"/\w+", first)


def _holds_a_value(word: str) -> bool:
    return bool(_PLACEHOLDER.search(word) or re.search(r"\$[\w{(@*]", word))


def _program_name(word: str) -> str:
    return re.split(r"[/\\]", _unquoted(word))[-1].lower().removesuffix(".exe")


def _unquoted(word: str) -> str:
    pieces = _PIECE.findall(word)
    return "".join(piece[1:-1] if piece[0] in "'\"" else piece.removeprefix("\\") for piece in pieces)
