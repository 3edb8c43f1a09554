"""The transcript formats of Claude Code."""

from ..._json_lines import json_lines
from . import history, reader

FILE_FORMATS = {"claude-code": json_lines(reader.Reader), "claude-history": json_lines(history.Reader)}
