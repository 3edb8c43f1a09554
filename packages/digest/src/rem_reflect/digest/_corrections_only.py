"""What is kept of the conversation when the owner wants only corrections stored."""

from collections.abc import Callable

from msgspec.structs import replace

from ._kept_events import Kept

_CORRECTION_LIMIT = 300


def correction_in(prompt: str, is_correction: Callable[[str], bool]) -> str:
    """The start of a redacted prompt if that start is a correction, else "". Doing it twice changes nothing."""
    start = prompt[:_CORRECTION_LIMIT]
    return start if is_correction(start) else ""


def corrections_only(kept: Kept, is_correction: Callable[[str], bool]) -> Kept:
    """`kept` without the agent's words or any other prompt's. Each prompt stays, so that it is counted."""
    prompts = {
        key: replace(each, text=correction_in(each.text, is_correction)) for key, each in kept.prompts.items()
    }
    return replace(kept, prompts=prompts, told={})
