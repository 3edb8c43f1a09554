"""The transcript formats of Hermes."""

from . import reader

ROW_READER = reader.RowReader
