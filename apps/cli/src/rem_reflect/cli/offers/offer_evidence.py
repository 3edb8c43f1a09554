"""Looking for an offer's evidence in the transcripts of its session."""

from rem_reflect import lessons
from rem_reflect.lessons import Evidence

from .. import own_project
from ..context import Context
from ..history.session_text import UNREADABLE, read_events, transcripts_on_disk


def find_evidence(context: Context, session: str, evidence: str) -> Evidence | None:
    """Where the owner or a tool said `evidence`, or a part of it between quotation marks; or None."""
    quotes = lessons.possible_quotes(evidence)
    if not (session and quotes):
        return None
    try:
        for source in transcripts_on_disk([context.home]).values():
            if session not in source.name:
                continue
            events = list(read_events(source))
            folders = {folder for each in events if (folder := getattr(each, "cwd", None))}
            if not own_project.may_read_session(context.db, session, folders):
                continue
            found = lessons.find_evidence(
                events, quotes, agent=source.agent, file=source.path, now=context.now
            )
            if found:
                return found
    except UNREADABLE:
        return None
    return None
