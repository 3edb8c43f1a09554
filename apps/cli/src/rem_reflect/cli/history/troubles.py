"""What went wrong in reading the transcripts, in sentences."""

from collections import Counter

from rem_reflect.ingest.collecting import Collected

from ..terminal import count
from .chat_notice import about_chats

_MOST_NAMED = 5


def troubles(collected: Collected) -> list[str]:
    """A line for each thing that could not be read or was left out."""
    lines = [f"Could not read {problem}" for problem in collected.problems]
    lines += [
        f"Skipped {count(bad, 'bad line')} in {path} (not JSON, or past a limit)"
        for path, bad in collected.bad_lines.items()
    ]
    if len(lines) > _MOST_NAMED:
        more = f"…and {len(lines) - _MOST_NAMED} more like these; --json names them all."
        lines = [*lines[:_MOST_NAMED], more]
    reasons = Counter(each.reason for each in collected.skipped)
    lines += about_chats(collected.unattributed)
    return lines + [f"Left out {count(n, 'session')}: {why}." for why, n in reasons.items()]
