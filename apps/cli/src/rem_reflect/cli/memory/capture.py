"""Nightly capture: a model takes lasting facts from the newest quiet sessions."""

from collections import Counter
from collections.abc import Generator

import msgspec
from returns.pipeline import is_successful

from rem_reflect import consent, memory
from rem_reflect.host import zones
from rem_reflect.host.sources import Source
from rem_reflect.memory import Ask, Captured, Entry
from rem_reflect.store import memories, sends, versions
from rem_reflect.store.database import transaction
from rem_reflect.store.versions import UnsentPart

from ..context import Context
from ..history import quiet_sessions, session_text
from ..models.gateway import Models, Question, Unanswered
from ..prompt_files import read_prompt
from ..terminal import count
from .captured_facts import keep_facts

_MAX_SESSIONS_PER_NIGHT, _MAX_CALLS_PER_SESSION = 8, 5


def capture_night(context: Context, models: Models, since: float | None = None) -> None:
    """Captures as many sessions as a night allows. `since` replaces the usual start, for this night alone."""
    db, tally = context.db, Counter[str]()
    usual_start = quiet_sessions.first_look(context, "capture", dry_run=models.dry_run)
    quiet = quiet_sessions.due(context, "capture", usual_start if since is None else since)
    due = [part for part in quiet if not part.automated and versions.events(db, part).said]
    allowed = {agent for agent in {each.agent for each in due} if models.allows("capture", [agent])}
    sources = (
        session_text.transcripts_on_disk(context.homes, context.settings.owner_senders) if allowed else {}
    )
    readable = [part for part in due if part.agent in allowed and (part.agent, part.source_name) in sources]
    waiting = readable[:_MAX_SESSIONS_PER_NIGHT]
    while waiting and (affordable := _sessions_affordable(context)):
        newest, waiting = waiting[:affordable], waiting[affordable:]
        # They are read in the order in which they happened, so that a task is opened before it is closed.
        for part in reversed(newest):
            tally += _capture(context, models, part, sources[part.agent, part.source_name])
    if tally["sessions"]:
        verb = (
            "in effect; `undo ID` takes one back" if context.settings.memory.capture == "auto" else "waiting"
        )
        models.notices.append(
            f"Memory capture read {count(tally['sessions'], 'session')}: {count(tally['facts'], 'fact')} {verb}, "
            f"{tally['parked']} parked, {count(tally['doubts'], 'answer')} not used."
        )
    if (left := len(due) - tally["sessions"]) and not models.dry_run:
        models.notices.append(f"Memory capture left {count(left, 'session')} for another night.")


def _capture(context: Context, models: Models, part: UnsentPart, source: Source) -> Counter[str]:
    """Captures one session, and returns the counts for the summary. They are empty if it failed."""
    db, captured = context.db, None
    records = session_text.read_records(source, versions.events(db, part), part.after_line)
    try:
        turns, cut_at = memory.window(records)
    except session_text.UNREADABLE:
        turns, cut_at = [], None
    if turns:
        author = f"capture from {part.agent}"
        blank = Entry(
            id="",
            fact="",
            text="",
            project=part.project,
            said_at=part.last_at,
            author=author,
            session=part.session,
        )
        known = [each for each in memories.reaching(db, part.project) if _may_show(context, each, part.agent)]
        answer = _ask_each_question(
            models, part, memory.capture(turns, blank, known, zones.local(), zones.named)
        )
        if isinstance(answer, Unanswered) and answer.kind != "failed":
            return Counter()
        captured = None if isinstance(answer, Unanswered) else answer
    with transaction(db, durable=True):
        if captured is None:
            if not models.dry_run:
                versions.count_failure(db, part)
            return Counter()
        keep_facts(context, part, captured)
        versions.close(db, part, cut_at or records.through_line, "captured", context.run_name, context.now)
    return Counter(
        sessions=1, facts=len(captured.facts), parked=len(captured.parked), doubts=captured.doubts.total()
    )


def _sessions_affordable(context: Context) -> int:
    """How many whole sessions today's calls cover. Their tokens are not known yet, so each call checks those."""
    calls_left = context.settings.daily_calls - sends.spent(context.db, context.day).calls
    return max(calls_left, 0) // _MAX_CALLS_PER_SESSION


def _may_show(context: Context, entry: Entry, agent: str) -> bool:
    return consent.may_include_memory(
        admitted=entry.standing == "admitted",
        author=entry.author,
        agent=agent,
        provider=context.settings.provider,
    )


def _ask_each_question(
    models: Models, part: UnsentPart, conversation: Generator[Ask, str, Captured | None]
) -> Captured | Unanswered | None:
    """The conversation's result, or why one of its questions got no answer."""
    try:
        question = next(conversation)
        while True:
            preamble = ["capture"] if question.judgments == ["extraction"] else ["capture", "batch"]
            prompts = [*preamble, *question.judgments]
            system = "\n".join(read_prompt(__file__, f"memory-{name}.md") for name in prompts)
            prompt = msgspec.json.encode(question.material).decode()
            reply = models.ask(Question("capture", frozenset({part.agent}), system, prompt, part.session))
            if not is_successful(reply):
                return reply.failure()
            question = conversation.send(reply.unwrap())
    except StopIteration as ended:
        captured: Captured | None = ended.value
        return captured
