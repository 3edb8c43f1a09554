"""The bytes that an agent's file should hold with our part in it, or without."""

from pathlib import Path

from rem_reflect import wiring

from ...refusal import Refused, granted
from .places import Target, own_text

_UTF16 = {b"\xff\xfe": "utf-16-le", b"\xfe\xff": "utf-16-be"}


def read(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except FileNotFoundError:
        return None
    except OSError as error:
        raise Refused(error.strerror or str(error)) from error


def text(content: bytes | None) -> str:
    """A byte-order mark and the line ends stay in the text."""
    try:
        return (content or b"").decode(_encoding(content))
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise Refused(f"line {line}: it is not UTF-8") from error


def is_foreign(target: Target, content: bytes | None) -> bool:
    """Somebody else's file stands where one of our own would go."""
    is_own = isinstance(target.file, wiring.OwnFile)
    return is_own and content is not None and wiring.MARK.encode() not in content


def with_ours(target: Target, content: bytes | None, hook: wiring.Hook) -> bytes:
    if isinstance(target.file, wiring.OwnFile):
        return own_text(target.file, target.agent, hook).encode()
    return granted(wiring.installed(target.file, text(content), hook)).encode(_encoding(content))


def without_ours(target: Target, content: bytes | None) -> bytes | None:
    if content is None or is_foreign(target, content):
        return content
    if isinstance(target.file, wiring.OwnFile):
        return None
    return granted(wiring.removed(target.file, text(content))).encode(_encoding(content))


def _encoding(content: bytes | None) -> str:
    return _UTF16.get((content or b"")[:2], "utf-8")
