"""A forgiving reader of POSIX command lines.

It expands nothing and never fails: a line may be cut short, or be meant for another shell. Here-documents,
comments and redirections are dropped. A `$(...)` stays inside its word. A backslash before a letter or
digit is kept, because in practice that is a Windows path.
"""

import re

_TOKEN = re.compile(
    r"""(?sx)
      (?P<space>(?:[^\S\n]|\\\r?\n)++)
    | (?P<comment>\#[^\n]*+)
    | (?P<heredoc><<(?!<)-?)
    | (?P<redirection>\d{0,2}(?:<<<|>>|>&|<&|>\||[<>](?!\())|&>>?)
    | (?P<operator>&&|\|\||\|&|[|;&\n()])
    """
)
_SYNTAX = re.compile(r"""[\n#'"\\`$|;&()<>]""")
_PLAIN = re.compile(r"""[^\s'"\\`$|;&()<>]++""")
_QUOTED_PLAIN = re.compile(r"""[^"\\`$]++""")
_IN_SUBSTITUTION = re.compile(
    r"""(?s)<<-?[ ]?['"]?(\w++)['"]?|\\.|'[^'\n]*+'|"[^"\n$]*+"|[()]""",
)
_ASSIGNMENT = re.compile(r"[A-Za-z_]\w*+=")
_SCRIPT_FLAG = re.compile(r"-[eilux]{0,4}c")

_KEYWORDS = frozenset(
    {"if", "then", "elif", "else", "fi", "while", "until", "do", "done", "!", "{", "}", "esac"}
)
_SHELLS = frozenset({"sh", "bash", "zsh", "dash"})
# Programs that run the rest of their line, each with its options that take a value.
_WRAPPERS = {
    "sudo": ("-u", "-g"),
    "env": ("-u", "-C"),
    "nice": ("-n",),
    "timeout": ("-k", "-s"),
    "time": (),
    "nohup": (),
    "exec": (),
}


class Command:
    """One simple command, unquoted."""

    __slots__ = ("piped", "prefix", "words")

    def __init__(self, words: tuple[str, ...], prefix: tuple[str, ...] = (), piped: bool = False) -> None:
        self.words = words
        """The program and its arguments; never empty."""
        self.prefix = prefix
        """The assignments and wrappers before the program, as in `CI=1 sudo`."""
        self.piped = piped
        """Whether it reads the previous command's output."""

    def __repr__(self) -> str:
        return f"Command({self.words!r}, {self.prefix!r}, {self.piped!r})"


def split(line: str) -> list[Command]:
    """The simple commands of `line` in order. `bash -c SCRIPT` gives the script's commands."""
    commands = []
    for outer in _commands(line):
        words = outer.words
        if len(words) > 2 and words[0].rpartition("/")[2] in _SHELLS and _SCRIPT_FLAG.fullmatch(words[1]):
            commands += _commands(words[2])
        else:
            commands.append(outer)
    return commands


def _commands(line: str) -> list[Command]:
    if not _SYNTAX.search(line):
        return [command] if (command := _command(line.split(), piped=False)) else []
    runs: list[tuple[list[str], bool]] = [([], False)]
    delimiters: list[str] = []
    awaited = None  # After `<<` or a redirection, the next word is not an argument.
    at = 0
    while at < len(line):
        token = _TOKEN.match(line, at)
        if token is None:
            word, at = _word(line, at)
            if awaited == "heredoc":
                delimiters.append(word)
            elif awaited is None:
                runs[-1][0].append(word)
            awaited = None
            continue
        at = token.end()
        if token.lastgroup in ("heredoc", "redirection"):
            awaited = token.lastgroup
        elif token.lastgroup == "operator":
            awaited = None
            if runs[-1][0]:
                runs.append(([], token[0] in ("|", "|&")))
            if token[0] == "\n":
                for delimiter in delimiters:
                    at = _after_heredoc(line, at, delimiter)
                delimiters.clear()
    return [command for words, piped in runs if (command := _command(words, piped))]


def _command(words: list[str], piped: bool) -> Command | None:
    """The words split into prefix and program, or None if they run no program."""
    start = 0
    while start < len(words) and words[start] in _KEYWORDS:
        start += 1
    at = start
    wrapper = None
    while at < len(words):
        word = words[at]
        if word in _WRAPPERS:
            wrapper = word
        elif wrapper and word in _WRAPPERS[wrapper]:
            at += 1
        elif not (_ASSIGNMENT.match(word) or (wrapper and (word[:1] == "-" or word[:1].isdigit()))):
            break
        at += 1
    if at >= len(words) or words[at] in ("for", "case"):
        return None
    rest = at + 1
    # These stand between git and its subcommand without changing what is run.
    while words[at] == "git" and rest < len(words) and words[rest] in ("-C", "--no-pager"):
        rest += 2 if words[rest] == "-C" else 1
    return Command((words[at], *words[rest:]), tuple(words[start:at]), piped)


def _word(line: str, at: int) -> tuple[str, int]:
    """The word that starts at `at`, unquoted, and the position after it."""
    parts = []
    quoted = False
    while at < len(line):
        char = line[at]
        end = at + 1
        if plain := (_QUOTED_PLAIN if quoted else _PLAIN).match(line, at):
            end = plain.end()
            parts.append(plain[0])
        elif char == '"':
            quoted = not quoted
        elif char in "'`":
            end = line.find(char, end) + 1 or len(line)
            parts.append(line[at + 1 : end].removesuffix("'") if char == "'" else line[at:end])
        elif char == "\\":
            end += 1
            parts.append(_unescaped(line[at + 1 : end], quoted))
        elif char in "$<>" and line.startswith("(", end):
            end = _after_substitution(line, end)
            parts.append(line[at:end])
        elif char == "$":
            parts.append(char)
        else:
            break
        at = end
    return "".join(parts), at


def _unescaped(char: str, quoted: bool) -> str:
    """What a backslash followed by `char` stands for."""
    if char == "\n":
        return ""
    literal = char not in '"\\`$' if quoted else char.isalnum() or char == "."
    return "\\" + char if literal else char


def _after_substitution(line: str, at: int) -> int:
    """The position after the parenthesis that closes the one at `at`."""
    depth = 0
    while token := _IN_SUBSTITUTION.search(line, at):
        at = _after_heredoc(line, token.end(), token[1]) if token[1] else token.end()
        if token[0] == "(":
            depth += 1
        elif token[0] == ")":
            depth -= 1
        if depth == 0:
            return at
    return len(line)


def _after_heredoc(line: str, at: int, delimiter: str) -> int:
    """The position after the line that ends a here-document."""
    while at < len(line):
        end = line.find("\n", at) + 1 or len(line)
        if line[at:end].strip() == delimiter:
            return end
        at = end
    return at
