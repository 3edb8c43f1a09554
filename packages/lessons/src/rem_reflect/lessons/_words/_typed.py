"""Finds the sentences of a prompt that the owner typed, leaving out what was pasted or injected.

Every sentence is an exact substring of the prompt, so that it can be quoted.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from rem_reflect.lessons._own_text import without_audits

from ._terms import CJK
from ._vocabulary import VERBS

_LONGEST_SENTENCE = 320
_LONG_PARAGRAPH = 260
_MOST_SENTENCES = 24

_MACHINE_PROMPT = re.compile(
    r"\s{0,8}(?:implement the following plan|this session is being continued|base directory for this skill"
    r"|operation stopped by hook|\w{1,20} hook (?:feedback|error)|caveat: |the user (?:wants|doesn't|has)"
    r"|you are (?:an?|the) |your task is|\[request interrupted|[{]|<(?!rem-reflect)[a-z][\w-]{2,40}[ >]"
    r"|---\n|# )",
    re.IGNORECASE,
)
_REVIEW_MARKS = (" severity\n", "severity:", "potential issue", "[p1]", "[p2]", "```suggestion", "nitpick:")
# How review bots and code hosts open a comment. What stands above that line was typed.
_REVIEW_OPENING = re.compile(
    r"^(?:In `?@?\S{1,200} (?:around|at) lines? \d|Verify each finding against|This is a comment left during"
    r"|\S{1,40}(?: [Bb]ot| AI)? (?:commented|reviewed|left a comment)(?:$| on | \d| yesterday| now)"
    r"|Comment on lines? \+?\d)",
    re.MULTILINE,
)
_MARKED_PASTE = re.compile(r"\[Pasted (?:text|[Cc]ontent)[^\]\n]{0,40}\]")
_FENCE = re.compile(r'```|"""|~~~')
_OUTPUT_LINE = re.compile(
    r"\s{4}|\t|\s{0,3}(?:[>$❯⏺⎿│|+{}<@✓✗]|//|/\*|#+ |\*\*|===|---|\[(?!Image)|\d{4}[-/]\d\d|\d\d:\d\d"
    r"|(?:[Ee]rror|ERROR|[Ww]arning|WARN|INFO|DEBUG|FAIL\w{0,3}|fatal|hint|remote|panic|npm \w{3,5})[: !]"
    r"|[\U0001f300-\U0001faff]\ufe0f?  |\"[\w-]{1,40}\": "
    r"|Traceback|File \"|\w{1,40}(?:Error|Exception):)"
)
_COMMAND_LINE = re.compile(r"\s{0,3}(?:[$❯➜] |=== )")
_CODE = re.compile(r":(?:\d{1,6}:\d|=)")
_INTRODUCES_PASTE = re.compile(
    r"\b(?:errors?|feedback|output|logs?|review(?:er)?|comments?|says?|said|wrote|message|warnings?|this"
    r"|these|following|findings?|report|docs?|readme|email|issue|ticket|plan|text|get|got)\b[^:.?\n]{0,50}"
    r":(?:\s|$)",
    re.IGNORECASE,
)
_LABEL = re.compile(r"(?:,| (?:in|to|under|with|as|-)) (?!Error|Warning)[A-Z][a-z]{1,20}: \w$")
_INTRODUCES_RULES = re.compile(r"\b(?:rules?|remember|conventions?|from now on|going forward)\b", re.I)
_ADDRESSED = re.compile(
    r"\b(?:(?:can|could|should|did|do) (?:you|we)|let'?s|I(?:'[dm]| think| want))\b", re.I
)
_PERSONAL = re.compile(r"\b(?:I|[Yy]ou|[Ll]et'?s|[Pp]lease|my|me|our|(?:[Cc]an|[Cc]ould) we)\b|\?")
_SENTENCE_END = re.compile(
    r"[.?!。！？](?:(?<=[。！？])|(?<=\.)\.\.+|(?= )(?<!\b[ei]\.[ge]\.)(?<!\betc\.)(?<!\bvs\.))"
)
_INNER_STOP = re.compile(r"[.?!][ .]")
_CUT = re.compile(r"\[(?:…|\.\.\.[^\]\n]{0,40})\]")


def typed_sentences(text: str) -> list[tuple[int, str]]:
    """The owner's own sentences, each with the number of its line among the typed lines."""
    if _MACHINE_PROMPT.match(text):
        return []
    found: list[tuple[int, str]] = []
    # A placeholder says where a paste ends, so the words after it are judged afresh.
    for part in _MARKED_PASTE.split(without_audits(text)):
        first_line = found[-1][0] if found else 0
        found += [(first_line + number, sentence) for number, sentence in _beside_unmarked_pastes(part)]
        if len(found) >= _MOST_SENTENCES:
            break
    return found[:_MOST_SENTENCES]


def _beside_unmarked_pastes(text: str) -> list[tuple[int, str]]:
    if review := _REVIEW_OPENING.search(text):
        text = text[: review.start()]
    pasted = len(text) > 120 and any(map(text.lower().__contains__, _REVIEW_MARKS))
    found: list[tuple[int, str]] = []
    for number, line in enumerate(_prose_lines(text)):
        own, quoted = ("", line) if pasted else _split_at_paste(line)
        pasted = pasted or len(own) < len(line)
        if _reads_as_document(own):
            own, quoted = "", line
        found += [(number, sentence) for sentence in _sentences(own)]
        # People add a request of their own after a paste.
        if (last := quoted[-_LONGEST_SENTENCE:]) and _ADDRESSED.search(last):
            found += [(number, one) for one in _sentences(last)[-1:] if _ADDRESSED.match(one)]
        if len(found) >= _MOST_SENTENCES:
            break
    return found


def own_sentences(text: str) -> list[str]:
    """The sentences of a prompt that were typed, not pasted or injected."""
    return [sentence for _, sentence in typed_sentences(text)]


def _prose_lines(text: str) -> Iterator[str]:
    fenced = injected = in_output = False
    for line in text.split("\n"):
        if injected or "rem-reflect" in line:
            opens, closes = line.rfind("<rem-reflect>"), line.rfind("</rem-reflect>")
            ours = injected or max(opens, closes) >= 0 or "[rem-reflect]" in line
            injected = injected if opens == closes else opens > closes
            if ours:
                continue
        parts = _FENCE.split(line)
        prose = "" if fenced else parts[0]
        fenced ^= len(parts) % 2 == 0
        if prose.startswith(("# ", "## ", "### ")):
            return
        # A command's output runs to the next empty line.
        in_output = bool(prose.strip(" \\")) and (in_output or _COMMAND_LINE.match(prose) is not None)
        if in_output and not (_opens_with_order(prose) or _PERSONAL.search(prose)):
            continue
        if prose.strip() and not _OUTPUT_LINE.match(prose):
            # A backslash before Enter is how a terminal is told to start a new line.
            yield prose.removesuffix("\\")


def _split_at_paste(line: str) -> tuple[str, str]:
    colon = line.find(":")
    match = _INTRODUCES_PASTE.search(line, max(0, colon - 60), line.rfind(":") + 2) if colon >= 0 else None
    if (
        match is None
        or _LABEL.search(line, match.start(), match.end() + 1)
        or _INTRODUCES_RULES.search(line, 0, match.end())
    ):
        return line, ""
    return line[: match.end() - 1].removesuffix(":"), line[match.end() :]


def _reads_as_document(paragraph: str) -> bool:
    """Long prose that neither speaks to anyone nor opens with an order was written for someone else."""
    if len(paragraph) < _LONG_PARAGRAPH or CJK.search(paragraph):
        return False
    return not _opens_with_order(paragraph) and not _PERSONAL.search(paragraph, 0, _LONG_PARAGRAPH)


def _opens_with_order(text: str) -> bool:
    opening = text[:40].lower().partition(" ")[0]
    return opening in VERBS or opening in ("always", "never", "don't", "no,")


def _sentences(line: str) -> list[str]:
    if line.isascii() and "[" not in line and not _INNER_STOP.search(line):
        return [one] if _is_sentence(one := line.strip()) else []
    pieces = _CUT.split(line)
    found: list[str] = []
    for index, piece in enumerate(pieces):
        ends = [0, *(match.end() for match in _SENTENCE_END.finditer(piece)), len(piece)]
        parts = [piece[start:end] for start, end in pairwise(ends)]
        # A sentence beside a cut has lost an end.
        found += parts[bool(index) : len(parts) - (index < len(pieces) - 1)]
    return list(filter(_is_sentence, map(str.strip, found)))


def _is_sentence(text: str) -> bool:
    return 1 < len(text) <= _LONGEST_SENTENCE and not _is_code(text)


def _is_code(text: str) -> bool:
    return text.endswith(("{", "}", "};", ");")) or "    " in text or _CODE.search(text) is not None
