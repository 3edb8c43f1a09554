"""The transcript formats of OpenClaw."""

from ..._json_lines import json_lines
from . import reader

FILE_FORMATS = {"openclaw": json_lines(reader.Reader)}
ROW_READER = reader.RowReader
