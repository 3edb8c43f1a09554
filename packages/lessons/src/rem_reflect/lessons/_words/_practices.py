"""Common software practices, which owners ask for in wordings that share no words.

"Is that covered?" and "add a spec" are one instruction. A practice groups such sentences and words the advice.
"""

import re

from msgspec import Struct

from ._wording import FINISHING


class Practice(Struct, frozen=True, eq=False):
    name: str
    cue: re.Pattern[str]
    trigger: str
    advice: str
    confidence: float
    names: re.Pattern[str] | None = None
    """Finds the project's own commands or files, for the `{}` in the advice. Without one there is no lesson."""


def _cue(pattern: str) -> re.Pattern[str]:
    """The compiled pattern, in which " ~ " stands for up to four words."""
    return re.compile(pattern.replace(" ~ ", r" (?:\S{1,40} ){0,4}?"))


_TESTS = r"(?:tests?|specs?|test cases?|coverage)\b(?! (?:repo|script|file|data|mode|skill|plan))"
_CHECK = r"(?:lint\w{0,3}|tests?|test:\w+|specs|build|type ?check\w{0,3}|fmt|formatt\w+|mypy|tsc|clippy)"
_COMMAND = (
    r"\b(?:make|just|cargo|go|mix|rake|tox|nox|gradle|mvn|dotnet|npm|pnpm|yarn|bun|mise|deno|swift|composer)"
    r"(?: run)? (?:test|lint|check|build|fmt|format|verify|typecheck|clippy|vet|ci)(?::[\w-]+)?\b"
)
_DOCS = r"(?:docs?|documentation|readme|(?:claude|agents)\.md)\b"

# The first match wins, so a narrow practice stands before the wide one that contains it.
PRACTICES = (
    Practice(
        "test-first",
        _cue(
            rf"\b(?:write|add|create|start with) ~ {_TESTS} (?:\S+ ){{0,5}}?(?:first|before (?:fix|impl|the fix))"
            rf"|\bfirst (?:write|add|create) ~ {_TESTS}|\btdd\b|\b(?:write|add|create|with) a failing test"
        ),
        "fixing a bug or adding behaviour",
        "Write the test first and see it fail, then change the code.",
        0.65,
    ),
    Practice(
        "meaningful-tests",
        _cue(
            r"\btests?\b.{0,70}\b(?:duplicat|redundant|useless|pointless|meaningless|useful|tautolog|overlap)"
            r"|\b(?:duplicate\w?|redundant|useless|pointless|trivial|useful) \S{0,30}tests?\b"
            r"|\btests? (?:\w+ ){0,2}(?:just|only|really) (?:test|check|assert)"
        ),
        "writing tests",
        "Don't write tests that repeat other tests or prove nothing.",
        0.7,
    ),
    Practice(
        "add-tests",
        _cue(
            r"\b(?:add|write|create|include|needs?|missing) (?:(?!to |the |in |for "
            rf"|it )\S{{1,20}} ){{0,4}}?{_TESTS}"
            rf"|\b(?:add|write) the tests|\b(?:do|did) (?:we|you) (?:\w+ )?(?:have|add|write) ~ {_TESTS}"
            rf"|\b(?:are|is) there ~ {_TESTS}|\b(?:does|do) \S+ have ~ {_TESTS}|\bwhere are the tests"
            r"|\b(?:is|are) ~ (?:tested|covered by (?:a )?tests?)\b|\bcover ~ with ~ tests?\b"
        ),
        "adding a feature or fixing a bug",
        "Add tests for each fix and new behaviour as part of the change, without waiting to be asked.",
        0.7,
    ),
    Practice(
        "run-checks",
        _cue(
            rf"\b(?:did|have) you (?:\w+ )?(?:run|ran|check\w*) ~ {_CHECK}\b"
            rf"|\b(?:forgot to|didn'?t) run ~ {_CHECK}\b|\brun `?{_COMMAND}"
            r"|\bfix (?:the |all |these )?(?:\w+ )?(?:lint\w{0,3}|build|formatting|type errors|tests\b)"
            rf"|\b{_CHECK}[`\"]? (?:(?:is|are|still|now|keeps?|looks|seems|showing) ){{1,3}}"
            r"(?:fail|errors|broken|red|not passing|complain)"
            rf"|\b{_CHECK}[`\"]? (?:fails?|failed|failing|broke|failures|errors)\b(?! (?:if|when|because|before))"
            rf"|\b(?:run|running) ~ {_CHECK}\b.{{0,40}}\b(?:before|first|fail\w*|errors?)\b"
        ),
        FINISHING,
        "Run {} and fix what fails before you report the work as done.",
        0.85,
        re.compile(
            rf"{_COMMAND}|\b(?:pytest|mypy|ruff check|tsc|eslint|rubocop|rspec|phpunit|golangci-lint)\b"
        ),
    ),
    Practice(
        "remove-unused",
        _cue(
            r"\b(?:remove|delete|drop|clean|find|any|rid of) ~ (?:unused|dead|leftover)\b"
            r"|\b(?:is|are) \S+ (?:\S+ )?(?:still (?:being )?used|used any(?:where|more))|\bno longer used"
            r"|\b(?:no need|don'?t need|don'?t keep) ~ (?:deprecat|backwards? compat)"
        ),
        "refactoring or replacing code",
        "Remove the code that your change leaves unused.",
        0.65,
    ),
    Practice(
        "reuse-code",
        _cue(
            r"\b(?:code|logic) (?:dup|replic)|\b(?:duplicat|replicat)\w+ ~ (?:code|logic|function\w*|helpers?)\b"
            r"|\b(?:avoid|reduce|remove|less|don'?t) (?:\w+ )?duplicat|\breinvent"
            r"|\bre-?use ~ (?:code|logic|existing|helpers?|function\w*|components?)\b|\b(?:is|be) ~ duplicated\b"
            r"|\b(?:already|use (?:the|an|our) existing|a shared) ~ (?:helpers?|util\w*|function\w*|components?"
            r"|logic)\b|\bdon'?t we already have"
        ),
        "writing new code",
        "Search for code that already does the job, and reuse it instead of writing a second copy.",
        0.7,
    ),
    Practice(
        "update-changelog",
        _cue(r"\b(?:update|add|create|generate|write|forgot|missing|needs?|what about) ~ change(?:log|set)"),
        FINISHING,
        "Add a {} entry for each change that users will see, without waiting to be asked.",
        0.85,
        re.compile(r"\bchange(?:log(?:\.md)?|set)", re.IGNORECASE),
    ),
    Practice(
        "update-docs",
        _cue(
            rf"\b(?:update|updating|refresh) ~ {_DOCS}"
            rf"|\b(?:add|put|mention|document) ~ (?:to|in) (?:the |our )?{_DOCS}"
            rf"|\b{_DOCS} ~ (?:out of date|outdated|stale|updat\w+)"
        ),
        "changing behaviour or conventions",
        "Update {} to match your change.",
        0.7,
        re.compile(r"\b(?:docs?/[\w/.-]*\w|[\w-]+\.md\b|README\b)", re.IGNORECASE),
    ),
    Practice(
        "discuss-first",
        _cue(
            r"\bwait\W+(?:\w+\W+){0,2}(?:discuss|talk)|\b(?:discuss|talk) ~ (?:first|before)\b"
            r"|\bdon'?t (?:fix|change|edit|implement|code|touch) (?:anything|it yet|yet)"
            r"|\bwithout (?:doing|making) any changes|\b(?:ask|check with) me before (?:chang|edit|impl|making)"
        ),
        "asked to investigate or explain something",
        "Discuss what you found before you change anything.",
        0.6,
    ),
)
# A cheap first look: every cue holds one of these.
_HINT = re.compile(
    "test|spec|cover|tdd|lint|build|type|f(?:or)?mat|fmt|mypy|tsc|clippy|run|used|dead|leftover|deprecat|compat"
    r"|dup|replic|reinvent|re-?use|already|existing|shared|change|doc|readme|\.md|discuss|talk|don'?t|before"
)
_DECLINED = re.compile(r"\b(?:don'?t|do not|no need to|never|not|stop|without)(?! forget)(?: \w+)? $")


def practice_in(low: str) -> Practice | None:
    """The practice that a sentence in lower case asks for, asks after or misses."""
    if not _HINT.search(low):
        return None
    for practice in PRACTICES:
        if match := practice.cue.search(low):
            declined = _DECLINED.search(low, max(0, match.start() - 24), match.start())
            if not declined or practice.name in ("reuse-code", "meaningful-tests"):
                return practice
    return None
