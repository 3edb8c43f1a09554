"""Asking Sno which lessons fit a session's first prompt: the only network call that a hook makes."""

import os
import time
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from msgspec.structs import replace
from returns.pipeline import is_successful

from rem_reflect import sno
from rem_reflect.host import git, hook_sends, permission, settings, sno_program
from rem_reflect.host.files import write_atomically
from rem_reflect.projects import is_excluded, is_remote
from rem_reflect.quotes import shorten
from rem_reflect.recall import Lesson, Request
from rem_reflect.redaction import redact

# Leaves time for the imports and for stopping a program that hangs, so the owner waits 5 seconds at most.
_SECONDS = 3.8
_PROMPT_LIMIT = 20_000
_PAUSE_FILE = "lookups-paused-until"


def look_up(store: Path, project: str, request: Request, lessons: Sequence[Lesson]) -> list[str] | None:
    """The ids that Sno chose; None where it may not be asked, or gave no answer."""
    deadline = time.monotonic() + _SECONDS
    # Sno's protocol names a project as the checkout's own `origin` spells it.
    checkout = git.checkout_at(request.cwd)
    spelled = checkout.project if checkout and is_remote(checkout.project) else project
    exclude = settings.load(store).exclude
    if any(is_excluded(request.cwd, name, exclude) for name in (project, spelled)) or _is_paused(store):
        return None
    if not is_successful(permission.permit(store, "lookup", timeout=_SECONDS / 2)):
        return None
    listed = [(lesson.id, redact(lesson.trigger), redact(lesson.advice)) for lesson in lessons]
    body = sno.lookup_request(spelled, shorten(redact(request.prompt), _PROMPT_LIMIT), listed)
    name = f"{time.time_ns()}-{os.getpid()}"
    send = hook_sends.HookSend(time.time(), ascii(request.session)[1:-1], body.decode())
    hook_sends.record(store, name, send)
    called = sno_program.call(["rem", "recall", "--json"], body, deadline - time.monotonic())
    answer = called.bind(lambda stdout: sno.check_lookup(stdout).alt(sno_program.Fault))
    if is_successful(answer):
        hook_sends.record(store, name, replace(send, status="answered"))
        return answer.unwrap()
    fault = answer.failure()
    hook_sends.record(store, name, replace(send, status="failed", reason=fault.reason))
    if fault.code == "allowance_used_up" and fault.reset_at:
        write_atomically(store / _PAUSE_FILE, fault.reset_at.encode(errors="replace"))
    return None


def _is_paused(store: Path) -> bool:
    with suppress(OSError, ValueError):
        return datetime.fromisoformat((store / _PAUSE_FILE).read_text()).timestamp() > time.time()
    return False
