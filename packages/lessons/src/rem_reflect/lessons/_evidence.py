"""Finding the words that an agent cites in its session. Only the owner's words and tools' output count."""

import re
from collections.abc import Iterable, Sequence

from rem_reflect.quotes import is_verbatim
from rem_reflect.redaction import redact
from rem_reflect.transcripts import Event, Prompt, ToolCall, ToolResult

from ._model import Evidence, Speaker
from ._own_text import runs_rem_reflect, without_own_text

_MIN_LENGTH, _MAX_LENGTH = 8, 1000
_QUOTED = re.compile('"([^"]+)"|“([^”]+)”|`([^`]+)`')


def possible_quotes(cited: str) -> list[str]:
    """The whole of `cited`, then each part between quotation marks. Those too short to prove anything are left out."""
    cited = cited.strip()[:_MAX_LENGTH]
    parts = [cited, *("".join(groups) for groups in _QUOTED.findall(cited))]
    return [part for part in parts if len(part) >= _MIN_LENGTH]


def find_evidence(
    events: Iterable[Event], quotes: Sequence[str], *, agent: str, file: str, now: float
) -> Evidence | None:
    """The first prompt or tool result that holds one of `quotes`, with the quote redacted; or None.

    A result does not count if its call held the quote or ran rem-reflect, since the agent could have
    written it. `now` stands in for the time of an event that has none.
    """
    echoing_calls = set()
    for event in events:
        speaker: Speaker
        if isinstance(event, ToolCall):
            if runs_rem_reflect(event.target) or any(quote in event.target for quote in quotes):
                echoing_calls.add(event.key)
            continue
        if isinstance(event, Prompt) and event.via != "choice":
            speaker, text = "owner", without_own_text(event.text)
        elif isinstance(event, ToolResult) and event.key not in echoing_calls:
            speaker, text = "tool", without_own_text(event.output)
        else:
            continue
        for quote in quotes:
            if quote in text and is_verbatim(redacted := redact(quote), redact(text)):
                return Evidence(agent, event.session, file, event.line, speaker, redacted, event.at or now)
    return None
