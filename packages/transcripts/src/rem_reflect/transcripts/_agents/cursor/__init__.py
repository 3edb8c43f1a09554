"""The transcript formats of Cursor."""

from ..._formats import FileFormat
from ..._json_lines import json_lines
from . import reader, text, wording

FILE_FORMATS = {
    "cursor": json_lines(reader.Reader, wording.started_at),
    "cursor-text": FileFormat(text.read, wording.started_at),
}
