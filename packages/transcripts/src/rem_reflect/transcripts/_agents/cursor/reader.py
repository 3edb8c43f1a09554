"""Reads Cursor's JSONL transcripts."""

from msgspec import Raw, Struct, ValidationError
from msgspec.json import Decoder

from ..._decoding import ABSENT, arguments, decode, text_of, try_decode
from .conversation import Conversation


class _Block(Struct, gc=False):
    type: str = ""
    text: Raw = ABSENT
    name: str = ""
    input: Raw = ABSENT


class _Message(Struct, gc=False):
    content: str | list[_Block] | None = None


class _Record(Struct, gc=False):
    role: str | None = None
    type: str | None = None
    message: Raw = ABSENT


_RECORD = Decoder(_Record)
_MESSAGE = Decoder(_Message)
_PATCH = Decoder(str)


class Reader(Conversation):
    def take(self, data: bytes | memoryview, line: int) -> bool:
        record = decode(_RECORD, data)
        if record.role not in ("user", "assistant"):
            return record.type == "turn_ended"
        content = decode(_MESSAGE, record.message).content
        if content is None:
            raise ValidationError("a turn without content")
        if isinstance(content, str):
            (self.user if record.role == "user" else self.assistant)(content, line)
        elif record.role == "user":
            self.user("\n".join(text_of(block.text) for block in content if block.type == "text"), line)
        else:
            for block in content:
                if block.type == "text":
                    self.assistant(text_of(block.text), line)
                elif block.type in ("tool_use", "tool_call"):
                    self.call(block.name, _input(block), line)
        return True


def _input(block: _Block) -> dict[str, object]:
    """ApplyPatch takes a string where every other tool takes an object."""
    if (given := arguments(block.input)) is not None:
        return given
    patch = try_decode(_PATCH, block.input)
    return {"patch": patch} if patch else {}
