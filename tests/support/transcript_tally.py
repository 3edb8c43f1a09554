"""Reduces events the way a store does: one per type and key, results joined to calls."""

from collections import Counter

from rem_reflect.transcripts import (
    Prompt,
    Retracted,
    SessionInfo,
    ToolCall,
    ToolResult,
    Usage,
    read,
    started_at,
)


def kept(events, kind):
    """The surviving events of one type: the first session keeps a key, and its later event wins."""
    table = {}
    for event in events:
        if kind is SessionInfo:
            if isinstance(event, SessionInfo):
                table[event.session] = event
        elif isinstance(event, kind):
            if table.get(event.key, event).session == event.session:
                table[event.key] = event
        elif kind is Prompt and isinstance(event, Retracted):
            table.pop(event.key, None)
    return list(table.values())


def read_files(format, paths):
    files = [(path.read_bytes(), path.stem) for path in paths]
    files.sort(key=lambda file: started_at(format, file[0][:65536]) or 0)
    return [event for data, name in files for event in read(format, data, name=name).events]


def tally(events, sessions):
    """Counts for the given sessions."""
    counts = Counter()
    calls = {call.key for call in kept(events, ToolCall) if call.session in sessions}
    counts["calls"] = len(calls)
    counts["prompts"] = sum(p.session in sessions and p.via != "denial" for p in kept(events, Prompt))
    for result in kept(events, ToolResult):
        if result.key in calls:
            counts.update(filter(None, (result.outcome, result.denier)))
    for usage in kept(events, Usage):
        if usage.session in sessions:
            counts.update(responses=1, input=usage.input, output=usage.output)
            counts.update(cache_read=usage.cache_read, cache_write=usage.cache_write)
    return counts
