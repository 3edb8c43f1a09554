"""What counts as withdrawn consent to upload, and which text may be uploaded afterwards.

Sno does not say when consent was turned back on. So we upload only text written after the first run
that sees it on.
"""

from collections.abc import Collection, Iterable

from msgspec import Struct

from ._policy import Situation, depends_on_level

_DAY = 86_400
_FIRST_LOOK_BACK = 7 * _DAY
_LONGEST_LOOK_BACK = 30 * _DAY


class UploadConsent(Struct, frozen=True):
    """What earlier runs saw of the owner's consent."""

    withdrawn: bool = False
    resumed_at: float = 0.0
    """When a run last found it turned back on; 0 if it never was."""
    since: float | None = None
    """How far back the first upload looked; None before the first."""


class UploadWindow(Struct, frozen=True):
    since: float
    """Sessions that were last active before this time are not uploaded."""
    floor: float
    """No text from this time or earlier may be uploaded; 0 if consent was never withdrawn."""


def is_withdrawn(situation: Situation) -> bool:
    """Whether the owner has chosen not to upload, by Sno's mode, its R3 switch or its consent level.

    Missing or broken settings, and a level that could not be read, are faults rather than choices.
    """
    if situation.sno.mode is None or situation.sno.fault:
        return False
    settings_allow_it = depends_on_level(situation, "upload")
    return not settings_allow_it or situation.level in ("off", "metadata-only")


def after_allowed(before: UploadConsent, now: float) -> UploadConsent:
    """What to remember after a run finds that uploading is allowed."""
    return UploadConsent(
        withdrawn=False,
        resumed_at=now if before.withdrawn else before.resumed_at,
        since=now - _FIRST_LOOK_BACK if before.since is None or before.since > now else before.since,
    )


def upload_window(remembered: UploadConsent, now: float) -> UploadWindow:
    """The times that an upload made now may cover."""
    allowed = after_allowed(remembered, now)
    since = max(allowed.since or 0.0, allowed.resumed_at, now - _LONGEST_LOOK_BACK)
    return UploadWindow(since, floor=allowed.resumed_at)


def may_upload_draft(
    created_at: float, quotes: Iterable[tuple[str, float]], *, floor: float, agents: Collection[str]
) -> bool:
    """Whether a proposal that is not in force may be uploaded. `quotes` has each quote's agent and time.

    A draft can repeat the words of its sessions, so it may go only if they could:
    they are from one of `agents`, and later than `floor`.
    """
    return created_at >= floor and all(agent in agents and at > floor for agent, at in quotes)
