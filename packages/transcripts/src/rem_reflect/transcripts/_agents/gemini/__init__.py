"""The transcript formats of Gemini CLI."""

from ..._json_lines import json_lines
from . import reader, whole_file

_LOG = json_lines(reader.Reader)
FILE_FORMATS = {"gemini": _LOG, "gemini-json": whole_file.format_like(_LOG)}
