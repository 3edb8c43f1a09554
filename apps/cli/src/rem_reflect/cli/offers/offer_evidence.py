"""Looking for an offer's evidence in its session. The agent's own words prove nothing."""

import re
from collections.abc import Iterator

from rem_reflect import quotes
from rem_reflect.lessons import Evidence, Speaker
from rem_reflect.redaction import redact
from rem_reflect.transcripts import Prompt, State, ToolCall, ToolResult

from ..context import Context
from ..history.session_text import UNREADABLE, runs_us, transcripts_on_disk, without_ours

_SHORTEST, _LONGEST = 8, 1000
_QUOTED = re.compile('"([^"]+)"|“([^”]+)”|`([^`]+)`')


def find_evidence(context: Context, session: str, evidence: str) -> Evidence | None:
    """Where the session holds `evidence`, or a part of it that is in quotation marks. None if nowhere."""
    evidence = evidence.strip()[:_LONGEST]
    parts = [evidence, *("".join(groups) for groups in _QUOTED.findall(evidence))]
    if not (session and (wanted := [part for part in parts if len(part) >= _SHORTEST])):
        return None
    try:
        return next(_found(context, session, wanted), None)
    except UNREADABLE:
        return None


def _found(context: Context, session: str, wanted: list[str]) -> Iterator[Evidence]:
    for source in transcripts_on_disk([context.home]).values():
        readings = source.read(State(), whole=True) if session in source.name else ()
        echoing = set()
        for event in (event for reading in readings for event in reading.events):
            if isinstance(event, ToolCall) and (
                runs_us(event.target) or any(w in event.target for w in wanted)
            ):
                echoing.add(event.key)
            elif isinstance(event, Prompt) or (isinstance(event, ToolResult) and event.key not in echoing):
                text = without_ours(event.text if isinstance(event, Prompt) else event.output)
                for words in wanted:
                    if words in text and quotes.is_verbatim(safe := redact(words), redact(text)):
                        where = (source.agent, event.session, source.path, event.line)
                        speaker: Speaker = "owner" if isinstance(event, Prompt) else "tool"
                        yield Evidence(*where, speaker, safe, event.at or context.now)
