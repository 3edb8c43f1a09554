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
from rem_reflect.proposals import FindingDetail, Proposal, detail_of
from rem_reflect.redaction import redact
from rem_reflect.store import notes, queue, sends
from rem_reflect.store.database import transaction

from ..context import Context
from ..models.gateway import Models
from ..terminal import count
from . import judge_outcome
from .judge_question import JudgeQuestions, agents_of

_TRIES_PER_RUN, _MAX_UNREADABLE = 2, 4


class _Progress(Struct, frozen=True):
    case: judge.Case = judge.Case()
    judged: frozenset[str] = frozenset()
    """The hashes of the evidence that has already been judged."""
    unreadable: int = 0
    """Answers in a row that could not be read."""
    tried: str = ""
    """The model and the amount of evidence. When either changes, `unreadable` starts again from 0."""


def judge_findings(context: Context, models: Models) -> None:
    if not context.settings.judge:
        return
    postponed = Counter[str]()
    for finding in queue.having(context.db, ["pending"]):
        if finding.kind == "finding" and finding.source in findings.JUDGED:
            judgment = _Judgment(context, models, finding)
            if judgment.is_due() and (reason := judgment.run()):
                postponed[reason] += 1
    models.notices.extend(
        f"The judge left {count(n, 'finding')} for later. {why}" for why, n in postponed.items()
    )


def what_it_waits_for(context: Context) -> str | None:
    """A sentence for `status` on why the judge has or has no work, or None if it is off."""
    if not context.settings.judge:
        return None
    pending = queue.having(context.db, ["pending"])
    judged = [each for each in pending if each.kind == "finding" and each.source in findings.JUDGED]
    if not judged:
        return (
            "nothing to judge. It waits for the same correction in two sessions of a project, or for a section of "
            "your user-wide instructions that is not followed. `rem-reflect learn` needs neither."
        )
    models = Models(context, run=context.run_name, dry_run=True)
    if due := sum(_Judgment(context, models, each).is_due() for each in judged):
        return f"{count(due, 'finding')} to judge in the daily run, or now with `rem-reflect mine`."
    return "it waits for new evidence, or for your verdict on the rules that it drafted."


class _Judgment:
    """Takes one finding through drafts and votes, starting where the last run stopped."""

    def __init__(self, context: Context, models: Models, finding: Proposal) -> None:
        self._context, self._models, self._finding = context, models, finding
        self._evidence = queue.evidence(context.db, finding.id)
        self._marks = judge.marks(
            ((e.agent, e.session, e.line) for e in self._evidence), detail_of(finding, FindingDetail).rows
        )
        self._note = f"judge:{finding.id}"
        progress = notes.get_json(context.db, self._note, _Progress)
        settings = context.settings
        tried = f"{settings.provider} {settings.judge_model} {len(self._marks)}"
        self._progress = progress if progress.tried == tried else replace(progress, unreadable=0, tried=tried)

    def is_due(self) -> bool:
        """Whether there is new evidence, and no earlier rule from this finding still waits for a verdict."""
        if self._marks <= self._progress.judged:
            return False
        earlier = judge_outcome.rules_from(self._context, self._finding)
        return not any(rule.status in ("pending", "tbd") for rule in earlier)

    def run(self) -> str | None:
        """None once the finding is judged; otherwise the reason why it must wait."""
        if self._progress.unreadable >= _MAX_UNREADABLE:
            return f"{_MAX_UNREADABLE} answers in a row could not be read; it waits for new evidence or `judge_model`."
        permitted = permission.permit(self._context.store, "judge", agents_of(self._finding, self._evidence))
        if not is_successful(permitted):
            return permitted.failure().reason
        questions = JudgeQuestions(self._context, self._finding, self._evidence)
        if reason := self._why_over_budget(questions):
            return reason
        if self._models.dry_run:
            self._preview(questions)
            return None
        while ask := judge.next_ask(self._progress.case):
            if reason := self._ask(questions, ask):
                return reason
        self._finish()
        return None

    def _why_over_budget(self, questions: JudgeQuestions) -> str | None:
        context, calls = self._context, judge.calls_left(self._progress.case)
        sample = questions.of(judge.Ask(judge.ANGLES[0]))
        tokens = calls * consent.estimate_tokens(sample.system + sample.prompt)
        spent = sends.spent(context.db, context.day)
        limit = consent.Spending(context.settings.daily_calls, context.settings.daily_tokens)
        exceeded = consent.exceeded_limit(spent, limit, consent.Spending(calls, tokens))
        if exceeded == "daily_calls":
            return f"One may take {count(calls, 'call')}, more than is left of today's `daily_calls`."
        if exceeded == "daily_tokens":
            return "One may take more than is left of today's `daily_tokens`."
        return None

    def _preview(self, questions: JudgeQuestions) -> None:
        """Shows only the next questions, since the votes depend on the drafts."""
        case = self._progress.case
        drafts = [judge.Ask(angle) for angle in judge.ANGLES[len(case.drafts) :]]
        for ask in drafts or list(filter(None, [judge.next_ask(case)])):
            self._models.ask(questions.of(ask))

    def _ask(self, questions: JudgeQuestions, ask: judge.Ask) -> str | None:
        """None once an answer is saved; otherwise the reason why there is none."""
        for _ in range(_TRIES_PER_RUN):
            reply = self._models.ask(questions.of(ask))
            if not is_successful(reply):
                return "A model call was not answered; the answers so far are kept."
            read = _with_answer(self._progress.case, ask, reply.unwrap())
            if is_successful(read):
                self._save(replace(self._progress, case=read.unwrap(), unreadable=0))
                return None
            self._save(replace(self._progress, unreadable=self._progress.unreadable + 1))
        return f"The model's answer could not be used: {read.failure()}."

    def _finish(self) -> None:
        context, case = self._context, self._progress.case
        with transaction(context.db, durable=True):
            rule = judge_outcome.propose(context, self._finding, self._evidence, case)
            closed = _Progress(judged=self._progress.judged | self._marks)
            notes.put_json(context.db, self._note, closed)
        self._models.notices.extend(judge_outcome.apply_and_describe(context, self._finding, case, rule))

    def _save(self, progress: _Progress) -> None:
        self._progress = progress
        with transaction(self._context.db, durable=True):
            notes.put_json(self._context.db, self._note, progress)


def _with_answer(case: judge.Case, ask: judge.Ask, answer: str) -> Result[judge.Case, str]:
    if ask.rule:
        return judge.read_vote(answer, redact).map(partial(judge.with_vote, case))
    return judge.read_draft(answer, redact).map(partial(judge.with_draft, case))
