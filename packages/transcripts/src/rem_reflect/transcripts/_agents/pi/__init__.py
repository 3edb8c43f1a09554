"""The transcript formats of pi and omp."""

from ..._json_lines import json_lines
from . import reader

FILE_FORMATS = {"pi": json_lines(reader.Reader), "omp": json_lines(reader.Reader)}
