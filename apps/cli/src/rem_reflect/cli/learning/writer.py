"""The nightly writer: a model reads the sessions that went worst, and writes at most one lesson from each."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from msgspec.structs import replace
from returns.result import Failure

from rem_reflect import consent, lessons
from rem_reflect.host.sources import Source
from rem_reflect.redaction import redact
from rem_reflect.store import versions
from rem_reflect.store.database import transaction
from rem_reflect.store.versions import UnsentPart

from ..context import Context
from ..history import quiet_sessions, session_text
from ..models.gateway import Models, Question
from ..terminal import count
from . import drafter
from .writer_question import WriterQuestion, prepare
from .writer_results import keep_lesson, stage_edit

_MAX_SESSIONS_PER_AGENT = 3


def write_lessons(
    context: Context,
    models: Models,
    run_name: str,
    purpose: consent.Purpose = "lesson",
    only: Mapping[tuple[str, str], int] | None = None,
    since: float | None = None,
) -> None:
    """Ask a model about the worst sessions, and put the lessons that pass the checks in the queue.

    `only` restricts it to these (agent, session) pairs, each to what follows the given source line.
    `since` replaces the usual start, for this night alone.
    """
    usual_start = quiet_sessions.first_look(context, purpose, dry_run=models.dry_run)
    ranked = _worst_first(context, models, purpose, only, usual_start if since is None else since)
    sources = (
        session_text.transcripts_on_disk(context.homes, context.settings.owner_senders) if ranked else {}
    )
    writer = _Writer(context, models, run_name, purpose)
    for agent, waiting in ranked.items():
        writer.ask_about([(v, source) for v in waiting if (source := sources.get((agent, v.source_name)))])
    if writer.outcomes["lesson"]:
        with transaction(context.db):
            drafter.rate(context.db, context.now)
    models.notices.extend(writer.summary())
    if since is not None and since < usual_start and writer.left:
        models.notices.append(
            "Later nights look that far back only with `--since`. To read it all at once: rem-reflect learn"
        )


def _worst_first(
    context: Context,
    models: Models,
    purpose: consent.Purpose,
    only: Mapping[tuple[str, str], int] | None,
    since: float,
) -> dict[str, list[UnsentPart]]:
    """For each agent whose text may be sent, the unsent parts with something to learn from, worst first."""
    db = context.db
    found = quiet_sessions.due(context, purpose, since if only is None else 0)
    if only is not None:
        found = [
            replace(v, after_line=max(v.after_line, only[v.agent, v.session]))
            for v in found
            if (v.agent, v.session) in only
        ]
    allowed = {agent for agent in {v.agent for v in found} if models.allows(purpose, frozenset({agent}))}
    scored = [(lessons.trouble(versions.events(db, part)), part) for part in found if part.agent in allowed]
    ranked = defaultdict(list)
    for trouble, part in sorted(scored, key=lambda pair: -pair[0]):
        if trouble:
            ranked[part.agent].append(part)
    return ranked


class _Writer:
    def __init__(self, context: Context, models: Models, run_name: str, purpose: consent.Purpose) -> None:
        self._context, self._models, self._run, self._purpose = context, models, run_name, purpose
        self.outcomes, self._drop_reasons = Counter[str](), Counter[str]()
        self._new_lessons = self._waiting = 0

    def ask_about(self, waiting: Sequence[tuple[UnsentPart, Source]]) -> None:
        """Ask about the first few of one agent's sessions. It stops if a call is not allowed."""
        self._waiting += len(waiting)
        asked = 0
        for part, source in waiting:
            if asked == _MAX_SESSIONS_PER_AGENT:
                return
            if not (question := self._question_about(part, source)):
                continue
            asked += 1
            agents = frozenset({part.agent})
            reply = self._models.ask(
                Question(self._purpose, agents, question.system, question.prompt, part.session)
            )
            if not isinstance(reply, Failure):
                self._store_answer(part, question, reply.unwrap())
            elif reply.failure().kind == "failed":
                self._count_failure(part)
            elif reply.failure().kind != "dry-run":
                return

    @property
    def left(self) -> int:
        """How many sessions wait for another night."""
        return self._waiting - self.outcomes.total()

    def summary(self) -> list[str]:
        """The notices that tell the owner what was read, kept and left."""
        answered, lines = self.outcomes.total(), []
        if answered:
            lines.append(
                f"A model read {count(answered, 'session')}: {count(self._new_lessons, 'new lesson')}, "
                f"{self.outcomes['lesson'] - self._new_lessons} already known, {self.outcomes['none']} with nothing "
                f"to learn, {self.outcomes['refused']} dropped."
            )
        lines += [
            f"Dropped {count(times, 'answer')}: {reason}." for reason, times in self._drop_reasons.items()
        ]
        if self.left and not self._models.dry_run:
            lines.append(f"Left for another night: {count(self.left, 'session')}.")
        return lines

    def _question_about(self, part: UnsentPart, source: Source) -> WriterQuestion | None:
        """The question, or None after counting a failure if the session cannot be read."""
        try:
            question = prepare(self._context, part, source)
        except session_text.UNREADABLE as error:
            problem = getattr(error, "strerror", None) or str(error)
        else:
            if question.lines:
                return question
            problem = "it no longer holds the session"
        self._models.notices.append(f"Could not read {part.file} again: {problem}.")
        self._count_failure(part)
        return None

    def _count_failure(self, part: UnsentPart) -> None:
        if self._models.dry_run:
            return
        with transaction(self._context.db):
            versions.count_failure(self._context.db, part)
        if part.failures + 1 == quiet_sessions.TRIES:
            self._waiting -= 1
            self._models.notices.append(
                f"Session {part.session} failed {quiet_sessions.TRIES} times, and is set aside until it grows."
            )

    def _store_answer(self, part: UnsentPart, question: WriterQuestion, reply: str) -> None:
        context = self._context
        found = lessons.check_answer(
            reply, question.session, question.lines, question.skill_texts, redact, part.last_at
        )
        if found is None:
            outcome = "none"
        elif isinstance(found, lessons.Dropped):
            outcome = "refused"
            self._drop_reasons[found.reason] += 1
            if found.is_unreadable:
                self._count_failure(part)
                return
        else:
            outcome = "lesson"
            admission = keep_lesson(context, self._run, part, question, found)
            if admission.is_new:
                self._new_lessons += 1
            is_not_rejected = admission.proposal.status not in ("rejected", "retired")
            if is_not_rejected and (notice := stage_edit(context, self._run, part, question, found)):
                self._models.notices.append(notice)
        self.outcomes[outcome] += 1
        with transaction(context.db, durable=True):
            versions.close(context.db, part, question.through_line, outcome, self._run, context.now)
