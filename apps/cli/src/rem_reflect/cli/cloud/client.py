"""Sending to Sno. Consent is checked just before each send, and each send is recorded."""

from collections.abc import Callable, Sequence
from typing import Literal, TypeVar

from msgspec import Struct
from returns.pipeline import is_successful
from returns.result import Failure, Result, Success

from rem_reflect.consent import SNO, Purpose
from rem_reflect.host import permission, sno_program
from rem_reflect.store import sends

from ..context import Context

_T = TypeVar("_T")


class NotSent(Struct, frozen=True):
    kind: Literal["withheld", "allowance", "failed"]
    reason: str
    reset_at: str | None = None


def allows(context: Context, purpose: Purpose) -> bool:
    return is_successful(permission.permit(context.store, purpose))


def send(
    context: Context,
    purpose: Purpose,
    arguments: Sequence[str],
    stdin: bytes = b"",
    *,
    about: str,
    run: str = "",
    timeout: float,
    check: Callable[[bytes], Result[_T, str]],
) -> Result[_T, NotSent]:
    """Runs `sno` with `arguments`. Returns what `check` makes of its output, or why the send failed."""
    permitted = permission.permit(context.store, purpose)
    if not is_successful(permitted):
        return Failure(NotSent("withheld", permitted.failure().reason))
    text = stdin.decode(errors="replace") or " ".join(arguments)
    row = sends.begin(context.db, sends.Outgoing(context.now, context.day, run, purpose, SNO, about), text)
    answer = sno_program.call(arguments, stdin, timeout).bind(lambda out: check(out).alt(sno_program.Fault))
    if is_successful(answer):
        sends.finish(context.db, row, sends.Ending())
        return Success(answer.unwrap())
    fault = answer.failure()
    not_sent = NotSent(
        "allowance" if fault.code == "allowance_used_up" else "failed", fault.reason, fault.reset_at
    )
    sends.finish(context.db, row, sends.Ending(not_sent.kind, not_sent.reason))
    return Failure(not_sent)
