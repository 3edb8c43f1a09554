"""Choosing, rendering and labelling the session versions of one night's request."""

import os
from collections.abc import Sequence
from string import Template

import msgspec
from msgspec import Struct
from msgspec.structs import replace
from returns.pipeline import is_successful

from rem_reflect import lessons, quotes, sno
from rem_reflect.consent import UploadWindow
from rem_reflect.host.sources import Source
from rem_reflect.redaction import redact
from rem_reflect.store import notes, uploads, versions
from rem_reflect.store.versions import UnsentPart

from ..context import Context
from ..history import quiet_sessions, session_text
from ..models.gateway import Models, Question
from ..prompt_files import read_prompt
from ..terminal import count


class PickedSession(Struct, frozen=True):
    version: UnsentPart
    through_line: int
    trace: sno.Trace | None
    """None when the label dropped it."""
    place: sno.TraceSource


class _LocalSettings(Struct, frozen=True):
    labeler_input_max_chars: int | None = None


def pick(
    context: Context,
    models: Models,
    window: UploadWindow,
    user_id: str,
    catalogue: Sequence[sno.CatalogueEntry],
) -> list[PickedSession]:
    """The sessions for tonight's request, each labelled, until the request is full."""
    waiting = _waiting(context, window)
    sources = (
        session_text.transcripts_on_disk(context.homes, context.settings.owner_senders) if waiting else {}
    )
    found = [(v, source) for v in waiting if (source := sources.get((v.agent, v.source_name)))]
    picked: list[PickedSession] = []
    size = 0
    for done, (version, source) in enumerate(found):
        if sno.is_full(len(picked), size):
            models.notices.append(f"Left for another night's upload: {count(len(found) - done, 'session')}.")
            break
        if not (lines := _lines(context, models, version, source)):
            continue
        label = _label(context, models, version, lines)
        through = max(line.record.source_line for line in lines)
        trace = _trace(context, version, lines, label, user_id, catalogue) if label.keep else None
        picked.append(PickedSession(version, through, trace, _trace_source(version, lines)))
        size += sum(len(line.text) for line in lines) if trace else 0
    return picked


def _waiting(context: Context, window: UploadWindow) -> list[UnsentPart]:
    """The unsent parts of sessions, those with the most trouble first.

    Each starts after any text from before consent returned, and after what the local writer has read.
    """
    db, scored = context.db, []
    for found in quiet_sessions.due(context, "upload", window.since):
        if found.agent not in sno.HARNESSES:
            continue
        withheld = uploads.withheld_through(db, found, window.floor) if window.floor else 0
        written = uploads.written_through(db, found.agent, found.session)
        version = replace(found, after_line=max(found.after_line, withheld, written))
        own = versions.events(db, version)
        if own.said or any((call.result_line or call.line) > version.after_line for call in own.calls):
            scored.append((lessons.trouble(own), version))
    return [version for _, version in sorted(scored, key=lambda pair: -pair[0])]


def _lines(context: Context, models: Models, version: UnsentPart, source: Source) -> list[quotes.Line]:
    """The rendered lines of one version, or none, with a notice, if its transcript cannot be read."""
    records = session_text.read_records(source, versions.events(context.db, version), version.after_line)
    try:
        if lines := list(sno.within_version_limit(quotes.render(records, sno.PROSE_LIMIT))):
            return lines
        problem = "it no longer holds the session"
    except session_text.UNREADABLE as error:
        problem = getattr(error, "strerror", None) or str(error)
    models.notices.append(f"Could not read {version.file} again: {problem}.")
    if not models.dry_run:
        versions.count_failure(context.db, version)
    return []


def _label(context: Context, models: Models, version: UnsentPart, lines: Sequence[quotes.Line]) -> sno.Label:
    shortened = quotes.render((line.record for line in lines), sno.LABEL_PROSE_LIMIT)
    ends = (lines[0].number, lines[-1].number)
    # A label depends on the goal and the ending, so the first and last lines get the top rank.
    shown = quotes.excerpt(
        shortened, lambda line: 0 if line.number in ends else lessons.event_rank(line), _label_limit(context)
    )
    listing = quotes.listing(shown)
    prompt = Template(read_prompt(__file__, "label-question.md")).substitute(
        agent=version.agent,
        continued=" Its earlier part is not shown." if version.after_line else "",
        fence=quotes.fence(listing),
        session=listing,
    )
    system = read_prompt(__file__, "label-system.md")
    agents = frozenset({version.agent})
    if not models.allows("label", agents):
        return sno.Label.missing("labeler-off")
    reply = models.ask(Question("label", agents, system, prompt, version.session))
    if is_successful(reply):
        return sno.read_label(reply.unwrap(), shown, whole=len(shown) == len(lines))
    timed_out = reply.failure().kind == "failed" and "no answer in" in reply.failure().reason
    return sno.Label.missing("per-call-timeout" if timed_out else "labeler-unavailable")


def _label_limit(context: Context) -> int:
    try:
        settings = notes.get_json(context.db, notes.SNO_LOCAL_SETTINGS, _LocalSettings)
    except msgspec.DecodeError:
        settings = _LocalSettings()
    return sno.label_limit(settings.labeler_input_max_chars)


def _trace(
    context: Context,
    version: UnsentPart,
    lines: Sequence[quotes.Line],
    label: sno.Label,
    user_id: str,
    catalogue: Sequence[sno.CatalogueEntry],
) -> sno.Trace:
    trace_id = f"{version.session}.v{version.number}"
    earlier_prompts, calls = uploads.earlier(context.db, version)
    # The store keeps no replies, so assume that each earlier prompt had one.
    replies = earlier_prompts + sum(line.record.kind == "reply" for line in lines)
    loads = versions.loaded_skills(context.db, version)
    return sno.Trace(
        trace_id=trace_id,
        session_id=version.session,
        project_id=redact(version.remote or version.project),
        user_id=user_id,
        version=version.number,
        source_mtime_ms=int(_changed_at(version) * 1000),
        source_line_range=(version.after_line + 1, max(line.record.source_line for line in lines)),
        skills_loaded=sorted(
            {sno.skill_reference(name, folder, catalogue, os.path) for name, folder in loads}
        ),
        trivial=not calls and replies <= 2,
        local_outcome=label.outcome,
        local_reason=quotes.shorten(redact(sno.sendable(label.reason)), sno.REASON_LIMIT),
        chunks=sno.chunks(trace_id, lines),
        calls=sno.calls(lines),
        external_verdicts=sno.external_verdicts(lines),
    )


def _changed_at(version: UnsentPart) -> float:
    try:
        return os.path.getmtime(version.file)
    except OSError:
        return version.last_at


def _trace_source(version: UnsentPart, lines: Sequence[quotes.Line]) -> sno.TraceSource:
    origins: dict[int, tuple[int, str, float]] = {
        line.number: (line.record.source_line, line.record.speaker, line.record.at or version.last_at)
        for line in lines
    }
    file, project = sno.sendable(version.file), version.project
    return sno.TraceSource(
        agent=version.agent, session=version.session, file=file, project=project, lines=origins
    )
