"""Common software practices, which owners ask for in wordings that share no words.

"Is that covered?" and "add a spec" are one instruction. A practice only groups such sentences: the advice
is the owner's most general wording, and `gloss` stands in when every wording was tied to its task.
"""

import re
from functools import lru_cache
from itertools import chain

from msgspec import Struct

from ._wording import FINISHING


class Practice(Struct, frozen=True, eq=False):
    name: str
    anchors: tuple[str, ...]
    """One of these is in every sentence that `cue` matches."""
    cue: re.Pattern[str]
    verbs: frozenset[str]
    """What an order that states the practice outright begins with."""
    trigger: str
    gloss: str
    forbids: bool
    confidence: float


def _practice(
    name: str, anchors: str, cue: str, verbs: str, trigger: str, gloss: str, confidence: float = 0.8
) -> Practice:
    # In a cue, " ~ " stands for up to four words.
    pattern = re.compile(_factored(cue.replace(" ~ ", r" (?:\S{1,40} ){0,4}?")))
    forbids = gloss.startswith(("Don't", "Avoid"))
    return Practice(
        name, tuple(anchors.split()), pattern, frozenset(verbs.split()), trigger, gloss, forbids, confidence
    )


def _factored(cue: str) -> str:
    """Tests once for the start of a word, where `re` would try every alternative at every character."""
    alternatives, depth = [""], 0
    for piece in re.findall(r"\\.|[()|]|[^\\()|]+", cue):
        depth += (piece == "(") - (piece == ")")
        if piece == "|" and not depth:
            alternatives.append("")
        else:
            alternatives[-1] += piece
    words = "|".join(one.removeprefix(r"\b") for one in alternatives if one.startswith(r"\b"))
    return "|".join([rf"(?<!\w)(?:{words})", *(one for one in alternatives if not one.startswith(r"\b"))])


_TESTS = r"(?:tests?|specs?|test cases?|coverage)\b(?! (?:repo|script|file|data|mode|skill|plan))"
_CHECK = (
    r"(?:lint\w{0,3}|tests?|test:\w+|specs|build|ci|type ?check\w{0,3}|fmt|formatt\w+|mypy|tsc|clippy"
    r"|pipeline)"
)
_DOCS = r"(?:docs?|documentation|readme|(?:claude|agents)\.md)\b"

CHECKS = _practice(
    "run-checks",
    "lint test spec build ci type fmt format mypy tsc clippy pipeline actions 测试 テスト 테스트",
    rf"\b(?:did|have) you (?:\w+ )?(?:run|ran|check\w*) ~ {_CHECK}\b|\b(?:forgot to|didn'?t) run ~ {_CHECK}\b"
    r"|\bfix (?:the |all |these )?(?:\w+ )?(?:lint\w{0,3}|build|ci|formatting|type errors|tests\b"
    r"|failing tests\b)"
    rf"|\b{_CHECK}`? (?:(?:is|are|still|now|keeps?|looks|seems|showing) ){{1,3}}(?:fail|errors|broken|red"
    r"|not passing|complain)"
    rf"|\b{_CHECK}`? (?:fails?|failed|failing|broke|failures|errors)\b(?! (?:if|when|because|before))"
    rf"|\b(?:run|running) ~ {_CHECK}\b.{{0,40}}\b(?:before|first|fail\w*|errors?)\b"
    r"|\b(?:fmt|lint|format) first"
    r"|\b(?:errors?|fail\w+) (?:\w+ )?(?:on|in|at) (?:the )?(?:ci|build|\w+ actions|pipeline)\b"
    r"|(?:跑|运行)一?下?测试|テストを(?:実行|回)|테스트를? ?(?:돌려|실행)",
    "run",
    FINISHING,
    "Run the project's checks before you report the work as done.",
    0.88,
)

# The first match wins, so a narrow practice stands before the wide one that contains it.
PRACTICES = (
    _practice(
        "test-first",
        "test tdd 测试 テスト 테스트",
        rf"\b(?:write|add|create|start with) ~ {_TESTS} (?:\S+ ){{0,5}}?(?:first|before (?:fix|impl|the fix))"
        rf"|\bfirst (?:write|add|create|craft) ~ {_TESTS}|\btdd\b|\b(?:write|add|create|with) a failing test"
        r"|先写测试|テストを先に|先にテスト|테스트를? 먼저",
        "write add create start use",
        "fixing a bug or adding behaviour",
        "Write the test first.",
        0.75,
    ),
    _practice(
        "meaningful-tests",
        "test",
        r"\btests?\b.{0,70}\b(?:duplicat|redundant|useless|pointless|meaningless|useful|tautolog|overlap)"
        r"|\b(?:duplicate\w?|redundant|useless|pointless|trivial|useful) \S{0,30}tests?\b"
        r"|\btests? (?:\w+ ){0,2}(?:just|only|really) (?:test|check|assert)",
        "remove avoid",
        "writing tests",
        "Don't write tests that are redundant or prove nothing.",
    ),
    _practice(
        "add-tests",
        "test spec coverage 测试 テスト 테스트",
        r"\b(?:add|write|create|include|needs?|missing) (?:(?!to |the |in |for "
        rf"|it )\S{{1,20}} ){{0,4}}?{_TESTS}"
        rf"|\b(?:add|write) the tests|\b(?:do|did) (?:we|you) (?:\w+ )?(?:have|add|write) ~ {_TESTS}"
        rf"|\b(?:are|is) there ~ {_TESTS}|\b(?:does|do) \S+ have ~ {_TESTS}|\bwhere are the tests"
        r"|\b(?:is|are) ~ (?:tested|covered by (?:a )?tests?)\b|\bcover ~ with ~ tests?\b"
        r"|[加写补][上充个]?(?:单元)?测试|テスト[をも](?:追加|書)|테스트[를도]? ?(?:추가|작성)",
        "add write create include cover",
        "adding a feature or fixing a bug",
        "Add tests for what you change.",
        0.9,
    ),
    CHECKS,
    _practice(
        "remove-unused",
        "used dead deprecat leftover compat",
        r"\b(?:remove|delete|drop|clean|find|any|rid of) ~ (?:unused|dead|leftover)\b"
        r"|\b(?:is|are) \S+ (?:\S+ )?(?:still (?:being )?used|used any(?:where|more))|\bno longer used"
        r"|\b(?:no need|don'?t need|don'?t keep) ~ (?:deprecat|backwards? compat)",
        "remove delete drop clean",
        "refactoring or replacing code",
        "Remove the code that your change leaves unused.",
    ),
    _practice(
        "reuse-code",
        "dup replicat reus re-us already existing unify consolidat reinvent dry shared 重复 复用 重複 중복",
        r"\b(?:code|logic) (?:dup|replic)|\b(?:duplicat|replicat)\w+ ~ (?:code|logic|function\w*|helpers?)\b"
        r"|\b(?:avoid|reduce|remove|less|don'?t) (?:\w+ )?duplicat|\breinvent|\bdry (?:this|it) up"
        r"|\bre-?use ~ (?:code|logic|existing|helpers?|function\w*|components?)\b"
        r"|\bwe (?:unify|consolidate)\b|\b(?:is|be) ~ duplicated\b"
        r"|\b(?:already|use (?:the|an|our) existing|a shared) ~ (?:helpers?|util\w*|function\w*|components?"
        r"|logic)\b"
        r"|\bdon'?t we already have|重复代码|复用|コードの重複|중복 코드",
        "avoid reuse re-use duplicate reduce use reinvent",
        "writing new code",
        "Reuse the code that exists instead of duplicating it.",
        0.85,
    ),
    _practice(
        "update-changelog",
        "changelog changeset notes",
        r"\b(?:update|add|forgot|missing|needs?|put|mention|what about) ~ (?:changelog|changeset"
        r"|release notes)",
        "update add",
        FINISHING,
        "Update the changelog with each change.",
        0.88,
    ),
    _practice(
        "update-docs",
        "doc readme .md 文档 ドキュメント 문서",
        rf"\b(?:update|updating|refresh) ~ {_DOCS}"
        rf"|\b(?:add|put|mention|document) ~ (?:to|in) (?:the |our )?{_DOCS}"
        rf"|\b{_DOCS} ~ (?:out of date|outdated|stale|updat\w+)|更新文档|ドキュメント[をも]更新"
        r"|문서[를도]? ?업데이트",
        "update keep",
        "changing behaviour or conventions",
        "Update the documentation to match your change.",
        0.75,
    ),
    _practice(
        "discuss-first",
        "discuss talk anything yet without before",
        r"\bwait\W+(?:\w+\W+){0,2}(?:discuss|talk)|\b(?:discuss|talk) ~ (?:first|before)\b"
        r"|\bdon'?t (?:fix|change|edit|implement|code|touch) (?:anything|it yet|yet)"
        r"|\bwithout (?:doing|making) any changes|\b(?:ask|check with) me before (?:chang|edit|impl|making)",
        "ask",
        "asked to investigate or explain something",
        "Discuss what you found before you change anything.",
        0.65,
    ),
    _practice(
        "branch-first",
        "branch",
        r"\b(?:create|cut|make|start|use|on) a (?:new |feature |separate |fresh )?branch (?:first|before|for)"
        r"|\b(?:create|cut|make) a (?:new|feature|fresh) branch|\bbranch (?:off )?first",
        "create cut make start use",
        "starting a piece of work",
        "Create a branch for the work first.",
        0.6,
    ),
    _practice(
        "separate-commits",
        "commit",
        r"\b(?:separate|individual|atomic|smaller|in(?:to)? (?:two|multiple|logical)|its own"
        r"|their own) commits?\b|\bcommit ~ separately",
        "use make keep split",
        "committing",
        "Put separate changes in separate commits.",
        0.7,
    ),
    _practice(
        "no-unasked-commits",
        "commit",
        r"\b(?:didn'?t|never) (?:ask|tell|told|say|said)\w{0,2} (?:you )?(?:to )?commit"
        r"|\bwhy did you commit\W*$"
        r"|\b(?:don'?t|do not|never) commit (?:anything )?(?:unless|until|without)|\bstop committing\W*$",
        "commit",
        "about to commit",
        "Don't commit until the owner asks.",
        0.88,
    ),
    _practice(
        "keep-notes-local",
        "commit check local",
        r"\b(?:don'?t|not|never|no need to) (?:commit|check in) ~ (?:plans?|notes|scratch|todo"
        r"|design docs?)\b"
        r"|\bkeep (?:the )?(?:plans?|notes) (?:local|out of)",
        "commit keep",
        "committing",
        "Don't commit your plans or notes.",
    ),
    _practice(
        "stay-in-scope",
        "unrelated scope ask",
        r"\b(?:revert|undo|don'?t|why did you|stop) ~ unrelated\b"
        r"|\bi (?:didn'?t|never) ask(?:ed)? (?:for|you to)"
        r"|\bonly (?:change|do|touch) what i asked",
        "change touch make",
        "editing code",
        "Don't make changes that the owner did not ask for.",
    ),
    _practice(
        "fewer-comments",
        "comments",
        r"\b(?:obvious|unnecessary|redundant|useless|too many|excessive|verbose|narrating) (?:code )?comments"
        r"|\bcomments (?:that|which) (?:just )?(?:restate|repeat)|\bstop adding comments",
        "add write avoid",
        "writing code",
        "Don't write comments that only repeat the code.",
    ),
    _practice(
        "no-hardcoding",
        "hardcod hard-cod magic constant",
        r"\b(?:don'?t|no|not|avoid|stop|why|remove|instead of) ~ (?:hard-?cod|magic (?:number|string|value))"
        r"|\bmake ~ a constant\b",
        "hardcode hard-code avoid",
        "writing code",
        "Don't hard-code values; name them as constants or settings.",
        0.7,
    ),
    _practice(
        "remove-debugging",
        "debug console.log print",
        r"\b(?:remove|delete|clean up|left|drop) ~ (?:debug(?:ging)? (?:log|print|stat|code|output)"
        r"|console\.log"
        r"|print statements)",
        "remove delete clean",
        FINISHING,
        "Remove your debugging output.",
    ),
    _practice(
        "report-errors",
        "swallow silent log",
        r"\b(?:don'?t|not|never|stop|why|shouldn'?t) ~ (?:swallow|silently)|\b(?:ensure|make sure) we log\b"
        r"|\b(?:should|can we|please) (?:\w+ )?log (?:the|a|an|that|this) (?:error|warning|failure)",
        "swallow",
        "handling a failure",
        "Don't let a failure pass silently; log or raise it.",
        0.7,
    ),
    _practice(
        "fix-the-cause",
        "disabl suppress skip ignore cause",
        r"\b(?:don'?t|never|stop|why did you) (?:just )?(?:disabl|suppress|skip)\w* ~ (?:tests?|lint\w*"
        r"|warnings?)\b"
        r"|\bfix the root cause",
        "disable suppress skip",
        "a test or check fails",
        "Don't silence a failing check; fix its cause.",
    ),
    _practice(
        "be-brief",
        "verbose concise wordy brief",
        r"\btoo (?:verbose|wordy)|\bbe (?:more )?(?:concise|brief)|\bless (?:verbose|wordy)",
        "keep",
        "writing a reply or a description",
        "Keep what you write concise.",
        0.65,
    ),
)
_ANCHORS = tuple((anchor, index) for index, one in enumerate(PRACTICES) for anchor in one.anchors)
_ANCHOR = re.compile("|".join(sorted({re.escape(anchor) for anchor, _ in _ANCHORS})))
_DECLINED = re.compile(
    r"(?:\b(?:don'?t|do not|no need to|never|not|stop|without)(?! forget)(?: \w+)? |不要|不用|别)$"
)


@lru_cache(maxsize=16384)
def _anchored(word: str) -> tuple[int, ...]:
    if not _ANCHOR.search(word):
        return ()
    return tuple({index for anchor, index in _ANCHORS if anchor in word})


def practice_in(low: str) -> Practice | None:
    """The practice that a sentence in lower case asks for, asks after or misses."""
    for index in sorted(set(chain.from_iterable(map(_anchored, low.split())))):
        practice = PRACTICES[index]
        if match := practice.cue.search(low):
            declined = _DECLINED.search(low, max(0, match.start() - 24), match.start())
            if practice.forbids or not declined or practice.name == "reuse-code":
                return practice
    return None
