"""Requests to, and validated replies from, the sno command."""

from ._reply import Reply, TraceSource, check_reply

__all__ = [
    "Reply",
    "TraceSource",
    "check_reply",
]
