"""Requests to, and validated replies from, the sno command."""

from ._adopting import after_reading, annotated, as_proposal, in_the_same_words, with_status
from ._label import Label, read_label
from ._reply import Reply, TraceSource, check_reply
from ._reply_items import CloudEdit, CloudLesson, CloudPage, CloudReading, Judgments, check_items, check_links
from ._reply_sent import Quotes
from ._request import HARNESSES, CatalogueEntry, Request, Trace, catalogue_entry, chunks, halves, sendable
from ._request_calls import calls, external_verdicts
from ._small_calls import (
    check_acknowledgment,
    check_lookup,
    lists_our_heartbeat,
    lookup_request,
    observe_arguments,
    verdict_arguments,
)

__all__ = [
    "HARNESSES",
    "CatalogueEntry",
    "CloudEdit",
    "CloudLesson",
    "CloudPage",
    "CloudReading",
    "Judgments",
    "Label",
    "Quotes",
    "Reply",
    "Request",
    "Trace",
    "TraceSource",
    "after_reading",
    "annotated",
    "as_proposal",
    "calls",
    "catalogue_entry",
    "check_acknowledgment",
    "check_items",
    "check_links",
    "check_lookup",
    "check_reply",
    "chunks",
    "external_verdicts",
    "halves",
    "in_the_same_words",
    "lists_our_heartbeat",
    "lookup_request",
    "observe_arguments",
    "read_label",
    "sendable",
    "verdict_arguments",
    "with_status",
]
