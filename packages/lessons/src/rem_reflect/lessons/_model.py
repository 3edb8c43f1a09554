"""What drafting reads (sessions as the store keeps them) and what it gives (drafts with evidence)."""

from typing import Literal, TypeAlias

from msgspec import Struct

from rem_reflect.transcripts import Denier, Outcome, ToolKind, Via

Source: TypeAlias = Literal[
    "command-fix", "wrong-guess", "blocked-call", "owner-rule", "repeated-instruction", "model"
]
Speaker: TypeAlias = Literal["owner", "tool", "agent"]


class Said(Struct, frozen=True, gc=False):
    """A prompt, redacted and capped. It may hold pasted text as well as the owner's own words."""

    line: int
    at: float
    text: str
    via: Via = "typed"
    """With "choice", the text is an option that the agent wrote and the owner picked."""


class Told(Struct, frozen=True, gc=False):
    """The agent's words to the owner, redacted and capped."""

    line: int
    at: float
    text: str
    kind: Literal["reply", "question", "plan"] = "reply"
    """Its closing words in a turn, a question with its options, or a plan put up for approval."""


class Call(Struct, frozen=True, gc=False):
    """A tool call with its result, redacted and capped."""

    line: int
    at: float
    tool: str
    kind: ToolKind
    target: str
    outcome: Outcome | None = None
    """None where no result was recorded."""
    result_line: int | None = None
    output: str = ""
    """Kept when the call did not succeed, or when it "succeeded" and a pipe hid its failure."""
    exit_code: int | None = None
    denier: Denier | None = None
    arguments: str = ""
    """JSON, possibly cut short. Empty for shell, read and edit calls."""
    cwd: str | None = None
    """Set where it differs from the session's."""
    escalated: bool = False
    """The agent asked to run it with more rights than its sandbox gives."""


class Session(Struct, frozen=True, gc=False):
    """One session; `said` and `calls` are each in order. `said` is empty for a subagent."""

    agent: str
    name: str
    file: str
    cwd: str
    said: tuple[Said, ...] = ()
    calls: tuple[Call, ...] = ()
    automated: bool = False
    parent: str | None = None
    """For a subagent, the session that its work counts towards."""
    replies: tuple[Told, ...] = ()
    """In order. Empty unless they were asked for, and for a subagent."""


class Evidence(Struct, frozen=True, gc=False):
    """One occurrence. A quote from a failed call cites the result's line."""

    agent: str
    session: str
    file: str
    line: int
    speaker: Speaker
    quote: str
    at: float


class Signature(Struct, frozen=True, omit_defaults=True):
    """How to recognise the mistake again. Each kind of lesson fills in what it has."""

    key: str
    """The thing that was wrong. It stays the same as evidence accumulates."""
    tool: str = ""
    """The tool's name, for a mistake outside the shell."""
    program: tuple[str, ...] = ()
    """The leading words of a command that has the chance to go wrong."""
    wrong: tuple[str, ...] = ()
    """Words (`*` matches anything) that, all present, make that command the bad one."""
    missing: tuple[str, ...] = ()
    """Words whose absence makes it the bad one."""
    error: str = ""
    """A literal phrase of the error."""
    path: str = ""
    """A wrong path or name."""
    fix: str = ""
    """The command or path that worked."""
    terms: tuple[str, ...] = ()
    """For the owner's words: the normalised terms that a repeat of them shares."""

    @property
    def can_guard(self) -> bool:
        """Whether the bad command can be told from good uses of the same program before it runs."""
        return bool(self.program and (self.wrong or self.missing))


class Draft(Struct, frozen=True):
    source: Source
    signature: Signature
    trigger: str
    """When it applies; completes "When ...", as in "running npm test"."""
    advice: str
    """One or two sentences that name the right way and stand alone."""
    evidence: tuple[Evidence, ...]
    confidence: float
    """From 0 to 1: how sure the drafter is that this is a lasting lesson, however often it was seen."""
    replaces: tuple[str, ...] = ()
    """Signature keys of earlier rules that this one reverses."""


class Known(Struct, frozen=True):
    """A lesson that is already stored, to compare drafts with."""

    id: str
    signature: Signature
    advice: str
    evidence: tuple[Evidence, ...]
    source: str = ""


class Instruction(Struct, frozen=True):
    """One line of an instruction file."""

    file: str
    line: int
    text: str
