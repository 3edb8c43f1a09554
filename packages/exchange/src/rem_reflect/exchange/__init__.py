"""Moving lessons between stores: our JSONL, and the original program's files."""

from ._jsonl import Reading, read, write
from ._merging import Merge, merge
from ._original import Original, read_original
from ._records import Asked, Item, Link, OwedVerdict, Page, PageQuote, Record, Shown

__all__ = [
    "Asked",
    "Item",
    "Link",
    "Merge",
    "Original",
    "OwedVerdict",
    "Page",
    "PageQuote",
    "Reading",
    "Record",
    "Shown",
    "merge",
    "read",
    "read_original",
    "write",
]
