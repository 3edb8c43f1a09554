"""Reads a transcript file, in whichever format it has."""

from typing import TYPE_CHECKING, Literal, TypeAlias

from ._agents import FILE_FORMAT_FOLDERS, file_format
from ._formats import Reading, State
from ._turns import with_closing_words

if TYPE_CHECKING:
    Format: TypeAlias = str
else:
    Format = Literal[tuple(FILE_FORMAT_FOLDERS)]


def read(
    format: Format,
    data: bytes,
    state: State = State(),  # noqa: B008 (frozen)
    *,
    name: str = "",
    whole: bool = False,
    final: bool = False,
) -> Reading:
    """Reads `data`, a file's bytes from `state.offset` on. A torn last line is left for the next call.

    `name` is the file's stem. `whole` adds each Reply, every call's arguments and all successful output.
    Cursor's files name nothing themselves: give `<slug>/<id>` or `<slug>/<parent id>/subagents/<id>`.
    `final` says that the file ends here, which "cursor-text" needs to read its last block.
    """
    name = name.encode(errors="replace").decode()
    return with_closing_words(file_format(format).read(data, state, name, whole, final), state.turn, whole)


def started_at(format: Format, head: bytes) -> float | None:
    """The first timestamp in a file's first bytes. Sorting by it puts a parent session before its forks.

    It is the first in file order, not the earliest: a fork's own records can come before those it copied.
    """
    return file_format(format).started_at(head)
