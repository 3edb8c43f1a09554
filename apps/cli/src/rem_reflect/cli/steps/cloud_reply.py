"""Applying Sno's reply to a run."""

from collections.abc import Mapping

from rem_reflect.sno import Reply, TraceSource, check_reply

from ..context import Context

__all__ = ["apply_reply", "check_reply"]


def apply_reply(
    context: Context, request: bytes, reply: Reply, places: Mapping[str, TraceSource], mode: str | None
) -> list[str]:
    return [f"Skipped Sno's {part}." for part in reply.skipped]
