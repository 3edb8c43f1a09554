"""The nightly writer: a model reads the sessions that went worst, and writes at most one lesson from each."""

from collections.abc import Collection
from typing import Any

from rem_reflect.cli.context import Context


def write_lessons(
    context: Context,
    models: Any,
    run_name: str,
    purpose: str = "lesson",
    only: Collection[tuple[str, str]] | None = None,
) -> None:
    models.notices.append("The nightly writer is not ready, so no session was asked about.")
