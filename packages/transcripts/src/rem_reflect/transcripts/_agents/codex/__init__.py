"""The transcript formats of Codex."""

from ..._json_lines import json_lines
from . import reader

FILE_FORMATS = {"codex": json_lines(reader.Reader)}
