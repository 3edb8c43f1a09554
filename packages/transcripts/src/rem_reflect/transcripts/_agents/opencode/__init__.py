"""The transcript formats of OpenCode."""

from . import reader

ROW_READER = reader.RowReader
