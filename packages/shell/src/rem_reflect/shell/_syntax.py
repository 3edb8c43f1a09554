"""A forgiving reader of POSIX shell syntax, in one pass.

It expands nothing and never fails: a line may be cut short, or be meant for another shell. Comments,
`case` patterns, arithmetic and the heads of `for` loops are dropped. A substitution stays
inside its word, and its commands are also read. A backslash before a letter, digit or dot is kept, because in
practice that is a Windows path.
"""

from ._patterns import lazy_pattern

MAX_DEPTH = 16
"""Reading stops at a substitution, subshell or block that is nested deeper than this."""

_TOKEN = lazy_pattern(
    r"""(?sx)(?:[^\S\n]|\\\r?\n)*+(?:
      (?P<plain>[^\s'"\\`$|;&()<>\#][^\s'"\\`$|;&()<>]*+(?=[\s|;&)]|\Z))
    | (?P<comment>\#[^\n]*+)
    | (?P<redirection>\d{0,2}(?:<<<|<<-?|>>|>&|<&|>\||<>|[<>](?!\())|&>>?)
    | (?P<operator>&&|\|\||\|&|;;&?|;&|[|;&\n()])
    )?"""
)
_SYNTAX = lazy_pattern(r"""[\n#'"\\`$|;&()<>]""")
_PLAIN = lazy_pattern(r"""[^\s'"\\`$|;&()<>]++""")
_QUOTED_PLAIN = lazy_pattern(r"""[^"\\`$]++""")
_ANSI_QUOTED = lazy_pattern(r"(?s)\$'((?:[^'\\]++|\\.)*+)'?")
_BACKTICKS = lazy_pattern(r"(?s)`((?:[^`\\]++|\\.)*+)`?")
_BRACKET = lazy_pattern(r"""(?s)\\.|'[^'\n]*+'|"[^"\n]*+"|[(){}]""")
_EMPTY_PARENTHESES = lazy_pattern(r"[ \t]*+\)")
_OPENERS = frozenset({"{", "if", "while", "until"})
_CLOSERS = frozenset({"}", "fi", "done", "esac"})
_HEADS = frozenset({"for", "select", "case", "function"})
_KEYWORDS = _OPENERS | _CLOSERS | _HEADS | {"then", "elif", "else", "do", "!"}
_SAME_AS = {"\n": ";", "|&": "|", ";;": ";", ";&": ";", ";;&": ";"}


class Statement:
    """The unquoted words and redirections of one simple command. Either may be empty."""

    __slots__ = ("after", "before", "documents", "function", "redirects", "subshells", "substituted", "words")

    def __init__(self, words: list[str]) -> None:
        self.words = words
        self.redirects: list[tuple[str, str]] = []
        self.documents: list[str] = []
        """The text of its here-documents."""
        self.before = self.after = ""
        self.subshells: tuple[int, ...] = ()
        """The subshells around it, outermost first, each named by the position where it opens."""
        self.function = ""
        """The function whose body it is in."""
        self.substituted = False


class _Block:
    """An open `(`, `{`, `if`, loop or `case`."""

    __slots__ = ("function", "opener", "subshells")

    def __init__(self, opener: str, subshells: tuple[int, ...], function: str) -> None:
        self.opener, self.subshells, self.function = opener, subshells, function


def statements(line: str) -> list[Statement]:
    """The statements of `line`. Those of a substitution come before the one that holds it."""
    if not _SYNTAX.search(line) and _KEYWORDS.isdisjoint((words := line.split())[:1]):
        return [Statement(words)] if words else []
    found: list[Statement] = []
    _Reader(line, 0, found, _Block("", (), ""), 0).read()
    return found


class _Reader:
    """Reads a whole line, or one substitution in it, and appends its statements to `found`."""

    def __init__(self, line: str, at: int, found: list[Statement], outermost: _Block, depth: int) -> None:
        self._line, self._at, self._found, self._depth = line, at, found, depth
        self._blocks = [outermost]
        self._current = Statement([])
        self._last: Statement | None = None
        self._joint = ""
        self._redirection = ""  # The operator that the next word belongs to.
        self._delimiters: list[tuple[str, Statement]] = []
        self._head = ""  # `for`, `select`, `case`, `function` or `pattern`, while the words are no command.
        self._function = ""  # The function whose body is the next block.

    def read(self) -> int:
        """The position after what was read."""
        line = self._line
        while self._at < len(line) and self._depth + len(self._blocks) <= MAX_DEPTH:
            token = _TOKEN.match(line, self._at)
            assert token is not None  # Every part of the pattern is optional.
            self._at, kind = token.end(), token.lastgroup
            if kind == "plain":
                self._take_word(token[kind], bare=True)
            elif kind == "redirection":
                self._redirection = token[kind]
            elif kind == "operator":
                if self._ends_substitution(token[kind]):
                    self._finish("")
                    return self._at
                self._take_operator(token[kind])
            elif kind is None and self._at < len(line):
                start = self._at
                word = self._word()
                self._take_word(word, bare=self._at - start == len(word))
        self._finish("")
        return len(line)

    def _ends_substitution(self, operator: str) -> bool:
        if operator != ")" or self._blocks[0].opener != "$(" or self._head == "pattern":
            return False
        return not self._in_test() and all(block.opener != "(" for block in self._blocks)

    def _in_test(self) -> bool:
        """Whether a `[[` is open. Inside it, `&&` and parentheses belong to the test."""
        words = self._current.words
        return bool(words) and words[0] == "[[" and words[-1] != "]]"

    def _take_word(self, word: str, bare: bool) -> None:
        if self._redirection:
            if self._redirection.lstrip("0123456789") in ("<<", "<<-"):
                self._delimiters.append((word, self._current))
            if not self._in_test():
                self._current.redirects.append((self._redirection, word))
            self._redirection = ""
        elif self._head:
            self._take_head_word(word)
        elif bare and not self._current.words and word in _KEYWORDS:
            self._take_keyword(word)
        else:
            self._current.words.append(word)

    def _take_head_word(self, word: str) -> None:
        if self._head == "function":
            self._function, self._head = word, ""
        elif (self._head, word) == ("case", "in"):
            self._head = "pattern"
        elif (self._head, word) == ("pattern", "esac"):
            self._head = ""
            self._close()

    def _take_keyword(self, word: str) -> None:
        if word in _HEADS:
            self._head = word
        if word in _CLOSERS:
            self._close()
        elif word in _OPENERS or word in ("for", "select", "case"):
            self._open(word)

    def _take_operator(self, operator: str) -> None:
        self._redirection = ""
        if operator == "\n":
            for delimiter, statement in self._delimiters:
                document, self._at = _heredoc(self._line, self._at, delimiter)
                statement.documents.append(document)
            self._delimiters.clear()
        if self._head in ("case", "pattern"):
            self._head = "" if operator == ")" else self._head
        elif self._in_test() and operator not in (";", "\n"):
            self._current.words.append(operator)
        elif operator == "(":
            self._take_parenthesis()
        elif operator == ")":
            self._finish("")
            if self._blocks[-1].opener == "(":
                self._close()
        else:
            self._finish(_SAME_AS.get(operator, operator))
            ends_branch = operator in (";;", ";&", ";;&") and self._blocks[-1].opener == "case"
            self._head = "pattern" if ends_branch else ""

    def _take_parenthesis(self) -> None:
        words = self._current.words
        if empty := _EMPTY_PARENTHESES.match(self._line, self._at):
            self._at = empty.end()
            self._function = words.pop() if words else self._function
        elif self._line.startswith("(", self._at) or (words and words != ["time"]):
            # Arithmetic, a glob's qualifier or another language's call.
            self._at = _after_brackets(self._line, self._at - 1)
        else:
            words.clear()
            self._open("(")

    def _open(self, opener: str) -> None:
        around = self._blocks[-1]
        subshells = (*around.subshells, self._at) if opener == "(" else around.subshells
        self._blocks.append(_Block(opener, subshells, around.function or self._function))
        self._function = ""

    def _close(self) -> None:
        if len(self._blocks) > 1:
            self._blocks.pop()
            # What follows the block joins it to the next command, not the `;` inside it.
            self._joint = ""

    def _finish(self, joint: str) -> None:
        """Ends the current statement, which `joint` joins to the next."""
        current, block = self._current, self._blocks[-1]
        if current.words or current.redirects:
            current.before, current.subshells, current.function = self._joint, block.subshells, block.function
            current.substituted = self._depth > 0
            if self._last:
                self._last.after = self._joint
            self._found.append(current)
            self._last, self._current, self._joint = current, Statement([]), ""
        if self._last and not self._joint:
            self._joint = joint
            self._last.after = "" if joint == ";" else joint

    def _word(self) -> str:
        """The word that starts here, unquoted."""
        line, parts, quoted = self._line, list[str](), False
        while (at := self._at) < len(line):
            char = line[at]
            if plain := (_QUOTED_PLAIN if quoted else _PLAIN).match(line, at):
                self._at = plain.end()
                parts.append(plain[0])
            elif char == '"':
                self._at, quoted = at + 1, not quoted
            elif char == "'":
                self._at = line.find("'", at + 1) + 1 or len(line)
                parts.append(line[at + 1 : self._at].removesuffix("'"))
            elif char == "\\":
                self._at = at + 2
                parts.append(_unescaped(line[at + 1 : at + 2], quoted))
            elif not quoted and (ansi := _ANSI_QUOTED.match(line, at)):
                self._at = ansi.end()
                parts.append(ansi[1].replace("\\'", "'"))
            elif (end := self._after_expansion(at)) > at:
                self._at = end
                parts.append(line[at:end])
            else:
                break
        return "".join(parts)

    def _after_expansion(self, at: int) -> int:
        """The position after the substitution, variable or array at `at`, or `at` if there is none."""
        line = self._line
        if line.startswith(("$((", "${"), at):
            return _after_brackets(line, at + 1)
        if line.startswith(("$(", "<(", ">("), at):
            return self._read_substitution(line, at + 2, "$(")
        if backticks := _BACKTICKS.match(line, at):
            self._read_substitution(backticks[1], 0, "`")
            return backticks.end()
        if line[at] == "(" and line[at - 1] in "=@?*+!":
            return _after_brackets(line, at)
        return at + 1 if line[at] == "$" else at

    def _read_substitution(self, text: str, at: int, opener: str) -> int:
        around = self._blocks[-1]
        block = _Block(opener, (*around.subshells, self._at), around.function)
        return _Reader(text, at, self._found, block, self._depth + len(self._blocks)).read()


def _unescaped(char: str, quoted: bool) -> str:
    """What a backslash followed by `char` stands for."""
    if char == "\n":
        return ""
    literal = char not in '"\\`$' if quoted else char.isalnum() or char == "."
    return "\\" + char if literal else char


def _after_brackets(line: str, at: int) -> int:
    """The position after the bracket that closes the `(` or `{` at `at`."""
    opener = line[at]
    closer, depth = ")" if opener == "(" else "}", 0
    for token in _BRACKET.finditer(line, at):
        if token[0] == opener:
            depth += 1
        elif token[0] == closer:
            depth -= 1
        if depth == 0:
            return token.end()
    return len(line)


def _heredoc(line: str, at: int, delimiter: str) -> tuple[str, int]:
    """The text of a here-document, and the position after the line that ends it."""
    start = at
    while at < len(line):
        end = line.find("\n", at) + 1 or len(line)
        text = line[at:end].strip()
        if text == delimiter.removeprefix("\\"):
            return line[start:at], end
        if text.startswith(delimiter + ")"):
            return line[start:at], line.index(")", at)
        at = end
    return line[start:], at
