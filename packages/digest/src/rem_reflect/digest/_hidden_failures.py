"""Finds a wrong invocation in the output of a shell call that was reported as successful.

A line counts only if it holds a phrase that programs use for a wrong invocation, begins as an error
message does, and names something that the command itself says. Source code and logs that the command
merely printed fail the last two tests. A message that names nothing counts unless the command prints text.
"""

import re

# A wrong invocation prints little. Its error message comes first, or last after earlier commands' output.
_EDGE_LENGTH = 500
_LONGEST_LINE = 300
_KEPT_LENGTH = 600
_SHORT_OUTPUT = 300

# A quick filter before the regular expression. First letters are left off where their case varies.
_PHRASES = (
    "not found",
    "nknown ",
    "nrecognized ",
    "nvalid option",
    "nvalid choice",
    "llegal option",
    "o such ",
    "no matches found",
    "nexpected argument",
    "not defined: -",
    "issing script",
    "No rule to make",
    "No module named",
    "build constraints exclude",
    "matched no packages",
    "accepts ",
    "HTTP 404",
    "externally-managed",
    "' is not a ",
    "Cannot find module",
    "GH006",
)
_ERROR_MESSAGE = re.compile(
    r"""(?ix)
    (?:
        (?:[\w./()\\-]{1,60}(?::\ ?(?:line\ )?\d{1,5})?:\ ){1,3}
      | npm\ (?:error|err!)\  | (?=unknown|flag|accepts)
    )
    (?:
        (?:command\ not\ found|no\ matches\ found|no\ such\ file\ or\ directory):\ (?P<after>\S+)
      | (?P<before>[^\s:]+):\ (?:command\ not\ found|not\ found|no\ such\ file\ or\ directory)$
      | (?: (?:unknown|unrecognized|invalid|illegal|unexpected|no\ such)
            \ (?:shorthand\ |global\ )?(?:flag|option|switch|argument|(?:sub)?command|choice|json\ field)s?
          | flag\ provided\ but\ not\ defined | missing\ script | no\ module\ named(?!\ ')
          | \*\*\*\ no\ rule\ to\ make\ target
        ) :?\ (?:--\ )?(?P<named>\S+)
      | (?P<verb>'[\w-]+')\ is\ not\ a\ \w+\ command
      | (?P<pattern>"\S+")\ matched\ no\ packages
      | accepts\ (?:at\ most\ )?\d+\ arg | not\ found\ \(HTTP\ 404\) | externally-managed-environment
    )
    | package\ \S+/(?P<package>[^\s/]+):\ build\ constraints\ exclude
    | (?:E\ {3})?ModuleNotFoundError:\ No\ module\ named
    | error:\ Cannot\ find\ module | remote:\ error:\ GH006
    """
)
_PRINTS_TEXT = re.compile(
    r"(?m)(?:^|[;&])[ ]{0,8}(?:cat|tail|head|grep|rg|sed|awk|journalctl|git (?:show|diff))\s"
    r"|\s(?:logs?|--log)\b"
)


def hidden_failure(command: str, output: str) -> str | None:
    """The part of `output` to keep if a pipe, `||` or `;` hid a wrong invocation, else None."""
    # Some programs refuse with a one-line warning and still exit 0, so short output is always read.
    if len(output) > _SHORT_OUTPUT and not ("|" in command or ";" in command or "\n" in command):
        return None
    for edge in (output,) if len(output) <= 2 * _EDGE_LENGTH else _edges(output):
        for phrase in _PHRASES:
            if phrase not in edge:
                continue
            start = edge.rfind("\n", 0, edge.index(phrase)) + 1
            line = edge[start : start + _LONGEST_LINE].partition("\n")[0].rstrip()
            if _is_error_about(command, line):
                return edge[start : start + _KEPT_LENGTH].rstrip()
    return None


def _edges(output: str) -> tuple[str, str]:
    """The start of the output, and its last whole lines."""
    return output[:_EDGE_LENGTH], output[-_EDGE_LENGTH:].partition("\n")[2]


def _is_error_about(command: str, line: str) -> bool:
    """Whether `line` is an error message about something in `command`."""
    message = _ERROR_MESSAGE.match(line)
    if message is None:
        return False
    if message.lastgroup is None:
        return _PRINTS_TEXT.search(command) is None
    name = message[message.lastgroup].strip("'\"`‘’.,:")
    if len(name) == 1:
        return re.search(rf"\s-\w{{0,8}}{re.escape(name)}", command) is not None
    return bool(name) and name in command
