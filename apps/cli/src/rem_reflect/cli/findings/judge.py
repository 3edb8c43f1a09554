"""The judge: models draft a rule from a finding, and try to refute it. Each answer is saved as it comes."""

from collections import Counter
from functools import partial

from msgspec import Struct
from msgspec.structs import replace
from returns.pipeline import is_successful
from returns.result import Result

from rem_reflect import consent
from rem_reflect.host import permission
from rem_reflect.mining import findings, judge
from rem_reflect.proposals import Proposal
from rem_reflect.redaction import redact
from rem_reflect.store import notes, queue, sends
from rem_reflect.store.database import transaction

from ..context import Context
from ..models.gateway import Models
from ..terminal import count
from ..verdicts.proposal_json import rows_of
from . import judge_outcome
from .judge_question import Questions, agents_of

_TRIES_A_RUN, _TRIES = 2, 4


class _Record(Struct, frozen=True):
    case: judge.Case = judge.Case()
    judged: frozenset[str] = frozenset()
    """The marks of the evidence on which a case has been decided."""
    unreadable: int = 0
    """Answers in a row that could not be read."""
    tried: str = ""
    """Who gave them, and on what evidence."""


def judge_findings(context: Context, models: Models) -> None:
    if not context.settings.judge:
        return
    put_off = Counter[str]()
    for finding in queue.having(context.db, ["pending"]):
        if finding.kind == "finding" and finding.source in findings.JUDGED:
            hearing = _Hearing(context, models, finding)
            if hearing.is_due() and (reason := hearing.hold()):
                put_off[reason] += 1
    models.notices.extend(
        f"The judge left {count(n, 'finding')} for later. {why}" for why, n in put_off.items()
    )


class _Hearing:
    def __init__(self, context: Context, models: Models, finding: Proposal) -> None:
        self._context, self._models, self._finding = context, models, finding
        self._evidence = queue.evidence(context.db, finding.id)
        self._marks = judge.marks(((e.agent, e.session, e.line) for e in self._evidence), rows_of(finding))
        self._note = f"judge:{finding.id}"
        record = notes.get_json(context.db, self._note, _Record)
        settings = context.settings
        tried = f"{settings.provider} {settings.judge_model} {len(self._marks)}"
        self._record = record if record.tried == tried else replace(record, unreadable=0, tried=tried)

    def is_due(self) -> bool:
        if self._marks <= self._record.judged:
            return False
        earlier = judge_outcome.rules_from(self._context, self._finding)
        return not any(rule.status in ("pending", "tbd") for rule in earlier)

    def hold(self) -> str | None:
        """The reason, if it could not be finished."""
        if self._record.unreadable >= _TRIES:
            return f"{_TRIES} answers in a row could not be read; it waits for new evidence or `judge_model`."
        permitted = permission.permit(self._context.store, "judge", agents_of(self._finding, self._evidence))
        if not is_successful(permitted):
            return permitted.failure().reason
        questions = Questions(self._context, self._finding, self._evidence)
        if reason := self._unaffordable(questions):
            return reason
        if self._models.dry_run:
            self._preview(questions)
            return None
        while ask := judge.next_ask(self._record.case):
            if reason := self._hear(questions, ask):
                return reason
        self._close()
        return None

    def _unaffordable(self, questions: Questions) -> str | None:
        context, calls = self._context, judge.calls_left(self._record.case)
        sample = questions.of(judge.Ask(judge.ANGLES[0]))
        tokens = calls * consent.estimate_tokens(sample.system + sample.prompt)
        spent = sends.spent(context.db, context.day)
        if calls and spent.calls + calls > context.settings.daily_calls:
            return f"One may take {count(calls, 'call')}, more than is left of today's `daily_calls`."
        if calls and spent.tokens + tokens > context.settings.daily_tokens:
            return "One may take more than is left of today's `daily_tokens`."
        return None

    def _preview(self, questions: Questions) -> None:
        """The votes depend on the drafts, so only what would be asked next can be shown."""
        case = self._record.case
        drafts = [judge.Ask(angle) for angle in judge.ANGLES[len(case.drafts) :]]
        for ask in drafts or list(filter(None, [judge.next_ask(case)])):
            self._models.ask(questions.of(ask))

    def _hear(self, questions: Questions, ask: judge.Ask) -> str | None:
        for _ in range(_TRIES_A_RUN):
            reply = self._models.ask(questions.of(ask))
            if not is_successful(reply):
                return "A model call was not answered; the answers so far are kept."
            read = _with_answer(self._record.case, ask, reply.unwrap())
            if is_successful(read):
                self._save(replace(self._record, case=read.unwrap(), unreadable=0))
                return None
            self._save(replace(self._record, unreadable=self._record.unreadable + 1))
        return f"The model's answer could not be used: {read.failure()}."

    def _close(self) -> None:
        context, case = self._context, self._record.case
        with transaction(context.db, durable=True):
            rule = judge_outcome.propose(context, self._finding, self._evidence, case)
            closed = _Record(judged=self._record.judged | self._marks)
            notes.put_json(context.db, self._note, closed)
        self._models.notices.extend(judge_outcome.announce(context, self._finding, case, rule))

    def _save(self, record: _Record) -> None:
        self._record = record
        with transaction(self._context.db, durable=True):
            notes.put_json(self._context.db, self._note, record)


def _with_answer(case: judge.Case, ask: judge.Ask, answer: str) -> Result[judge.Case, str]:
    if ask.rule:
        return judge.read_vote(answer, redact).map(partial(judge.with_vote, case))
    return judge.read_draft(answer, redact).map(partial(judge.with_draft, case))
