"""OpenCode's messages. Its two layouts differ in where the parts are and in the names of a few fields."""

from msgspec import Raw, Struct, field
from msgspec.json import Decoder

from ..._decoding import ABSENT, Code, Count, text_of, try_decode

IGNORED_ROLES = ("agent-switched", "model-switched", "synthetic", "system", "shell", "compaction")


class _Time(Struct):
    created: float | None = None
    start: float | None = None
    end: float | None = None
    completed: float | None = None


class _Cache(Struct):
    read: Count = 0
    write: Count = 0


class Tokens(Struct):
    """`input` leaves out the cache, and `output` leaves out `reasoning`."""

    input: Count = 0
    output: Count = 0
    reasoning: Count = 0
    cache: _Cache = field(default_factory=_Cache)
    total: Count | None = None


class Error(Struct):
    name: str = ""
    message: str = ""


class Details(Struct):
    """What the shell, skill and question tools note about a call."""

    exit: Code | None = None
    name: str = ""
    dir: str | None = None
    answers: list[list[str]] = []


_DETAILS = Decoder(Details)


class CallState(Struct):
    status: str = ""
    input: Raw = ABSENT
    output: str = ""
    content: Raw = ABSENT
    error: str | Error = ""
    metadata: Raw = ABSENT
    structured: Raw = ABSENT
    time: _Time = field(default_factory=_Time)

    @property
    def text(self) -> str:
        if self.status == "error":
            return self.error if isinstance(self.error, str) else self.error.message
        return self.output or text_of(self.content)

    @property
    def details(self) -> Details:
        return try_decode(_DETAILS, self.metadata) or try_decode(_DETAILS, self.structured) or Details()


class Part(Struct):
    type: str = ""
    text: str = ""
    synthetic: bool = False
    ignored: bool = False
    tool: str = ""
    name: str = ""
    id: str = ""
    call_id: str = field(default="", name="callID")
    state: CallState = field(default_factory=CallState)
    time: _Time = field(default_factory=_Time)
    tokens: Tokens | None = None


class _Model(Struct):
    id: str = ""


class Message(Struct):
    role: str = ""
    time: _Time = field(default_factory=_Time)
    text: str = ""
    content: list[Part] = []
    model_id: str = field(default="", name="modelID")
    model: _Model = field(default_factory=_Model)
    tokens: Tokens | None = None
    error: Error | None = None
    summary: Raw = ABSENT
    """True for a compaction's summary. In a user's message it lists the files that the turn changed."""


class Rule(Struct):
    permission: str = ""
    action: str = ""


MESSAGE, PART, RULES = Decoder(Message), Decoder(Part), Decoder(list[Rule])
