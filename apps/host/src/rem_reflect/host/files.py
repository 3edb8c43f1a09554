"""Writing a file so that a crash leaves either the old content or the new."""

import os
import stat
from pathlib import Path


def write_atomically(path: Path, content: bytes, *, new_mode: int = 0o600) -> None:
    """Write through a symbolic link and keep the file's mode; a new file gets `new_mode`."""
    target = path.resolve()
    mode = stat.S_IMODE(target.stat().st_mode) if target.exists() else new_mode
    target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    try:
        with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.chmod(mode)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def decoded(content: bytes) -> str:
    """Text as editors save it: UTF-8 with or without a byte-order mark, or UTF-16 with one."""
    encoding = "utf-16" if content[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig"
    return content.decode(encoding, errors="replace")
