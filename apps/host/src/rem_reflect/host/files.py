"""Decoding text files, and writing files so that a crash leaves either the old content or the new."""

import codecs
import json
import os
import stat
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple


class Rewrite(NamedTuple):
    """A file's content before and after a change. None means that the file does not exist."""

    path: Path
    before: bytes | None
    after: bytes | None


def write_atomically(path: Path, content: bytes, *, new_mode: int = 0o600) -> None:
    """Write through a symbolic link and keep the file's mode; a new file gets `new_mode`."""
    target = path.resolve()
    mode = stat.S_IMODE(target.stat().st_mode) if target.exists() else new_mode
    target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    temporary = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    remove_stale_temporaries(target)
    try:
        with open(temporary, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        temporary.chmod(mode)
        temporary.replace(target)
    finally:
        temporary.unlink(missing_ok=True)


def remove_stale_temporaries(target: Path) -> None:
    """Deletes the temporary files of writers that were killed.

    They stay on Windows, where `os.kill(pid, 0)` would end a live process.
    """
    for name in os.listdir(target.parent) if os.name == "posix" else ():
        pid = name.removeprefix(f".{target.name}.").removesuffix(".tmp")
        if name == f".{target.name}.{pid}.tmp" and pid.isdecimal():
            try:
                os.kill(int(pid), 0)
            except ProcessLookupError:
                target.with_name(name).unlink(missing_ok=True)
            except (OSError, OverflowError):
                continue


def rewrite_together(rewrites: Sequence[Rewrite]) -> None:
    """Writes all the files. If one cannot be written, those already written are restored."""
    for done, rewrite in enumerate(rewrites):
        try:
            _put(rewrite.path, rewrite.after)
        except BaseException:
            for earlier in rewrites[:done]:
                with suppress(OSError):
                    _put(earlier.path, earlier.before)
            raise


def _put(path: Path, content: bytes | None) -> None:
    if content is None:
        path.unlink(missing_ok=True)
    else:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, content, new_mode=0o644)


def is_read_only(path: Path) -> bool:
    """Whether the file, or its nearest existing folder, cannot be written.

    Mode bits count too, because root may write anything.
    """
    target = path.resolve()
    folder = next(parent for parent in target.parents if parent.exists())
    places = [target, folder] if target.exists() else [folder]
    return any(not (place.stat().st_mode & 0o222 and os.access(place, os.W_OK)) for place in places)


def decoded(content: bytes) -> str:
    """The text of a UTF-8 or UTF-16 file, without its byte-order mark. Invalid bytes become U+FFFD."""
    return content.decode(json.detect_encoding(content), errors="replace")


def decoded_for_edit(content: bytes) -> str:
    """Like `decoded`, but `encoded_like` can restore invalid bytes. Broken UTF-16 raises UnicodeDecodeError."""
    return content.decode(json.detect_encoding(content), errors="surrogateescape")


def encoded_like(text: str, original: bytes) -> bytes:
    """`text` in the encoding of `original`, with a byte-order mark if that had one."""
    if original.startswith(codecs.BOM_UTF16_BE):
        # Python's "utf-16" codec reads both byte orders, but writes only the machine's own.
        return codecs.BOM_UTF16_BE + text.encode("utf-16-be")
    return text.encode(json.detect_encoding(original), errors="surrogateescape")


def read_if_present(path: Path) -> bytes | None:
    """The file's bytes, or None if there is no such file. Any other OSError is raised."""
    try:
        return path.read_bytes()
    except FileNotFoundError:
        return None


def digest(content: bytes | None) -> str:
    """The SHA-256 of a file's bytes, in hex, or "" for a file that does not exist."""
    import hashlib  # Hooks load this module, and never need a digest.

    return "" if content is None else hashlib.sha256(content).hexdigest()
