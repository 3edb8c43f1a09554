"""Reads from a session's state whether a `before` check's step is owed."""

from . import _log as log
from ._sentences import Check

_UNDONE = (log.FAILED, log.STOPPED)


def mark(kind: str, check: Check) -> str:
    return kind + log.key(check.sentence)


def is_owed(check: Check, state: str, root: str | None) -> bool | None:
    """True if the step is owed, False if it is done, and None if nothing calls for it or that is unknown."""
    changed = log.last(state, mark(log.CHANGED, check), unless=_UNDONE, root=root) if check.glob else -1
    if check.glob and changed < 0:
        return None
    if check.glob and check.step == "run":
        return _last_step(check, state[changed:]) < 0
    done = _last_step(check, state)
    if not check.glob or check.step == "edit":
        if done >= 0:
            return False
        return True if log.last(state, mark(log.WATCHED, check)) >= 0 else None
    # A skill has no end that can be seen, so the edits in the rest of its turn are its own.
    return done < 0 or state.find(f"\t{log.PROMPT}\t", done, changed) >= 0


def is_owed_at_finish(check: Check, state: str) -> bool | None:
    """As `is_owed`, for a turn that edited a matching file. A step that was tried and failed is not owed."""
    turn = state[log.last(state, log.PROMPT) + 1 :]
    if (
        log.last(turn, mark(log.CHANGED, check), unless=_UNDONE) < 0
        or f"\t{mark(log.BROKEN, check)}\t" in turn
    ):
        return None
    tried = log.last(turn, mark(log.STEP, check), unless=(log.STOPPED,))
    has_failed = check.step != "edit" and tried > log.last(turn, mark(log.STEP, check), unless=_UNDONE)
    owed = False if has_failed else _is_used_up(check, state, turn) or is_owed(check, state, None)
    return None if not owed and f"\t{mark(log.COUNTED, check)}\t" in turn else owed


def _last_step(check: Check, state: str) -> int:
    return max(
        log.last(state, mark(log.STEP, check), unless=_UNDONE),
        log.last(state, mark(log.STEP_AMONG_OTHERS, check), unless=(log.STOPPED,)),
    )


def _is_used_up(check: Check, state: str, turn: str) -> bool:
    """Whether the last `edit` step answered the changes of an earlier turn, and so cannot answer this one's."""
    if check.step != "edit" or not check.glob or _last_step(check, turn) >= 0:
        return False
    judged = max(log.last(state.removesuffix(turn), mark(kind, check)) for kind in (log.COUNTED, log.BROKEN))
    done = _last_step(check, state)
    return min(judged, done) >= 0 and state.find(f"\t{log.PROMPT}\t", judged, done) < 0
