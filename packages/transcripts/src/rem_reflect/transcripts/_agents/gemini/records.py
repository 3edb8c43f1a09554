"""The parts of Gemini CLI's records that are read. Bulky fields stay Raw until they are needed."""

from msgspec import Raw, Struct, field
from msgspec.json import Decoder

from ..._decoding import ABSENT, Count, Stamp


class Tokens(Struct, gc=False):
    input: Count = 0
    """Cached tokens included."""
    output: Count = 0
    """Thoughts not included."""
    cached: Count = 0
    thoughts: Count = 0
    tool: Count = 0
    """The input that the provider's own tools added."""


class Call(Struct, gc=False):
    name: str = ""
    args: Raw = ABSENT
    status: str = ""
    timestamp: Stamp = None
    result: Raw = ABSENT


class Record(Struct, gc=False, rename="camel"):
    """A header, a message, or a change to what came before."""

    session_id: str = ""
    kind: str | None = None
    messages: list[Raw] = []
    id: str = ""
    type: str = ""
    timestamp: Stamp = None
    content: Raw = ABSENT
    display_content: Raw = ABSENT
    model: str | None = None
    tokens: Raw = ABSENT
    tool_calls: list[Call] | None = None
    settings: Raw = field(default=ABSENT, name="$set")
    patch: Raw = field(default=ABSENT, name="$patch")
    rewind_to: str | None = field(default=None, name="$rewindTo")


class Response(Struct, gc=False):
    output: str = ""
    error: str = ""


class FunctionResponse(Struct, gc=False):
    response: Response


class Part(Struct, gc=False, rename="camel"):
    function_response: FunctionResponse | None = None


class Target(Struct, gc=False):
    command: str | None = None
    pattern: str | None = None
    query: str | None = None
    url: str | None = None
    file_path: str | None = None
    absolute_path: str | None = None
    name: str | None = None
    agent_name: str | None = None
    dir_path: str | None = None
    directory: str | None = None
    path: str | None = None


class Answers(Struct, gc=False):
    answers: dict[str, str] = {}


RECORD = Decoder(Record)
TOKENS = Decoder(Tokens)
PARTS = Decoder(list[Part])
TARGET = Decoder(Target)
ANSWERS = Decoder(Answers)
