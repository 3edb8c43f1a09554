"""Requests to, and validated replies from, the sno command."""

from ._label import Label, read_label
from ._lesson_proposals import after_reading, annotated, as_proposal, in_the_same_words, with_status
from ._reply import Reply, TraceSource, check_reply
from ._reply_account import Account as Account
from ._reply_account import account_of as account_of
from ._reply_grounds import ProjectQuote as ProjectQuote
from ._reply_grounds import edit_evidence as edit_evidence
from ._reply_grounds import is_stale as is_stale
from ._reply_grounds import keeps_its_words as keeps_its_words
from ._reply_grounds import lesson_evidence as lesson_evidence
from ._reply_grounds import lesson_project as lesson_project
from ._reply_grounds import page_fields as page_fields
from ._reply_grounds import project_of as project_of
from ._reply_grounds import proven_citations as proven_citations
from ._reply_grounds import rejected_in_scope as rejected_in_scope
from ._reply_items import CloudEdit, CloudLesson, CloudPage, CloudReading, Judgments, check_items, check_links
from ._reply_sent import Quotes
from ._request import HARNESSES, CatalogueEntry, Request, Trace, catalogue_entry, chunks, halves, sendable
from ._request_calls import calls, external_verdicts
from ._request_history import history_rows as history_rows
from ._request_history import usage_rows as usage_rows
from ._request_limits import LABEL_PROSE_LIMIT as LABEL_PROSE_LIMIT
from ._request_limits import PROSE_LIMIT as PROSE_LIMIT
from ._request_limits import REASON_LIMIT as REASON_LIMIT
from ._request_limits import is_full as is_full
from ._request_limits import label_limit as label_limit
from ._request_limits import skill_reference as skill_reference
from ._request_limits import within_version_limit as within_version_limit
from ._small_calls import (
    check_acknowledgment,
    check_lookup,
    lists_our_heartbeat,
    lookup_request,
    observe_arguments,
    verdict_arguments,
)
from ._verdicts import verdict_to_send as verdict_to_send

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
