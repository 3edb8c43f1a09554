"""The content of an agent's file with our entries added or removed."""

from pathlib import Path

from rem_reflect import wiring
from rem_reflect.host.files import decoded_for_edit, encoded_like, read_if_present

from ...refusal import Refused, granted
from .places import AgentFile

_TEMPLATES = Path(__file__).with_name("templates")


def read(path: Path) -> bytes | None:
    """The file's bytes, or None if it does not exist. Raises Refused if it cannot be read."""
    try:
        return read_if_present(path)
    except OSError as error:
        raise Refused(error.strerror or str(error)) from error


def text(content: bytes | None) -> str:
    """The file's text, with its line ends unchanged. Raises Refused if it has invalid bytes."""
    try:
        result = decoded_for_edit(content or b"")
        result.encode()  # Fails on any invalid byte that decoding carried through.
    except UnicodeDecodeError as error:
        raise _not_utf8(error.object.count(b"\n", 0, error.start) + 1) from error
    except UnicodeEncodeError as error:
        raise _not_utf8(error.object.count("\n", 0, error.start) + 1) from error
    return result


def is_foreign(target: AgentFile, content: bytes | None) -> bool:
    """Whether somebody else's file is at the path where we would write one of our own."""
    is_own = isinstance(target.file, wiring.OwnFile)
    return is_own and content is not None and wiring.MARK.encode() not in content


def with_ours(target: AgentFile, content: bytes | None, hook: wiring.Hook) -> bytes:
    """The file's content after installing."""
    if isinstance(target.file, wiring.OwnFile):
        return wiring.filled(_template(target.file), target.agent, hook).encode()
    return encoded_like(granted(wiring.installed(target.file, text(content), hook)), content or b"")


def without_ours(target: AgentFile, content: bytes | None) -> bytes | None:
    """The file's content after uninstalling, or None if there should be no file."""
    if content is None or is_foreign(target, content):
        return content
    if isinstance(target.file, wiring.OwnFile):
        return None
    return encoded_like(granted(wiring.removed(target.file, text(content))), content)


def _template(file: wiring.OwnFile) -> str:
    """The file's template. In a plugin's, `__ASK__` stands for the shared code that calls our hook."""
    template = (_TEMPLATES / file.template).read_text("utf-8")
    return template.replace("__ASK__", (_TEMPLATES / "ask.js").read_text("utf-8"))


def _not_utf8(line: int) -> Refused:
    return Refused(f"line {line}: it is not UTF-8")
