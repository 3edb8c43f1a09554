"""Nightly capture: a model takes lasting facts from quiet sessions, oldest first."""

from collections import Counter
from collections.abc import Generator

import msgspec
from returns.pipeline import is_successful

from rem_reflect import memory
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

_SESSIONS, _MOST_CALLS = 8, 5


def capture_night(context: Context, models: Models) -> None:
    db, tally = context.db, Counter[str]()
    quiet = quiet_sessions.due(
        context, "capture", quiet_sessions.first_look(context, "capture", dry_run=models.dry_run)
    )
    due = [
        version for version in reversed(quiet) if not version.automated and versions.events(db, version).said
    ]
    allowed = {agent for agent in {each.agent for each in due} if models.allows("capture", [agent])}
    sources = session_text.transcripts_on_disk(context.homes) if allowed else {}
    for version in [each for each in due if each.agent in allowed][:_SESSIONS]:
        # A session that the budget cuts off halfway would be paid for twice.
        if sends.spent(db, context.day).calls + _MOST_CALLS > context.settings.daily_calls:
            break
        if source := sources.get((version.agent, version.source_name)):
            tally += _capture(context, models, version, source)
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


def _capture(context: Context, models: Models, version: UnsentPart, source: Source) -> Counter[str]:
    db, captured = context.db, None
    records = session_text.Rendering(source, versions.events(db, version), version.after_line)
    try:
        turns, cut_at = memory.window(records)
    except session_text.UNREADABLE:
        turns, cut_at = [], None
    if turns:
        author = f"capture from {version.agent}"
        blank = Entry(
            id="",
            fact="",
            text="",
            project=version.project,
            said_at=version.last_at,
            author=author,
            session=version.session,
        )
        known = [
            each for each in memories.reaching(db, version.project) if _may_show(context, each, version.agent)
        ]
        answer = _converse(models, version, memory.capture(turns, blank, known, zones.local(), zones.named))
        if isinstance(answer, Unanswered) and answer.kind != "failed":
            return Counter()
        captured = None if isinstance(answer, Unanswered) else answer
    with transaction(db, durable=True):
        if captured is None:
            if not models.dry_run:
                versions.count_failure(db, version)
            return Counter()
        keep_facts(context, version, captured)
        versions.close(db, version, cut_at or records.through_line, "captured", context.run_name, context.now)
    return Counter(
        sessions=1, facts=len(captured.facts), parked=len(captured.parked), doubts=captured.doubts.total()
    )


def _may_show(context: Context, entry: Entry, agent: str) -> bool:
    """Admitted memory is told to every agent anyway. The rest is still one agent's transcript."""
    return (
        entry.standing == "admitted" or bool(context.settings.provider) or entry.author.endswith(f" {agent}")
    )


def _converse(
    models: Models, version: UnsentPart, asking: Generator[Ask, str, Captured | None]
) -> Captured | Unanswered | None:
    try:
        question = next(asking)
        while True:
            parts = ["capture", *(["batch"] * (question.judgments != ["extraction"])), *question.judgments]
            system = "\n".join(read_prompt(__file__, f"memory-{part}.md") for part in parts)
            prompt = msgspec.json.encode(question.material).decode()
            reply = models.ask(
                Question("capture", frozenset({version.agent}), system, prompt, version.session)
            )
            if not is_successful(reply):
                return reply.failure()
            question = asking.send(reply.unwrap())
    except StopIteration as ended:
        captured: Captured | None = ended.value
        return captured
