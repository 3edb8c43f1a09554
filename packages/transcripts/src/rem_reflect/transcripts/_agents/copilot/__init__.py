"""The transcript format of GitHub Copilot CLI."""

from ..._json_lines import json_lines
from . import reader

FILE_FORMATS = {"copilot": json_lines(reader.Reader)}
