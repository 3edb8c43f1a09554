"""Requests to, and validated replies from, the sno command."""

from ._reply import Reply, TraceSource, check_reply
from ._small_calls import (
    check_acknowledgment,
    check_lookup,
    lists_our_heartbeat,
    lookup_request,
    observe_arguments,
    verdict_arguments,
)

__all__ = [
    "Reply",
    "TraceSource",
    "check_acknowledgment",
    "check_lookup",
    "check_reply",
    "lists_our_heartbeat",
    "lookup_request",
    "observe_arguments",
    "verdict_arguments",
]
