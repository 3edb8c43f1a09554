"""Moving lessons between stores: our JSONL, and the files of Sno's rem-reflect."""

from ._export import records_to_export as records_to_export
from ._jsonl import Reading, read, write
from ._merging import Merge, merge, merged_slot
from ._original import Original, read_original
from ._records import Asked, Item, Link, OwedVerdict, Page, PageQuote, Pinned, Record, Remembered, Shown

__all__ = [
    "Asked",
    "Item",
    "Link",
    "Merge",
    "Original",
    "OwedVerdict",
    "Page",
    "PageQuote",
    "Pinned",
    "Reading",
    "Record",
    "Remembered",
    "Shown",
    "merge",
    "merged_slot",
    "read",
    "read_original",
    "write",
]
