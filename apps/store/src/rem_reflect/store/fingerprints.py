"""Short digests of a step's inputs, by which a run can tell that it has done that step already."""

import os
from collections.abc import Iterable
from functools import cache
from hashlib import blake2b

import msgspec

import rem_reflect


def of(inputs: Iterable[object]) -> str:
    """A digest of the inputs and of the installed program. One input at a time is in memory."""
    digest = blake2b(_program(), digest_size=16)
    for each in inputs:
        digest.update(msgspec.msgpack.encode(each))
    return digest.hexdigest()


@cache
def _program() -> bytes:
    """The size and date of each of the program's files, which change even if its version number does not."""
    files = []
    for root in rem_reflect.__path__:
        for parent, folders, names in os.walk(root):
            folders[:] = [name for name in folders if name != "__pycache__"]
            for name in names:
                found = os.lstat(os.path.join(parent, name))
                files.append((name, found.st_size, found.st_mtime_ns))
    return repr(sorted(files)).encode()
