"""Every model call goes through here, to check consent and the daily budget, redact it, and log it."""

from collections import Counter
from collections.abc import Collection
from pathlib import Path
from typing import Literal

from msgspec import Struct
from returns.pipeline import is_successful
from returns.result import Failure, Result, Success

from rem_reflect import consent
from rem_reflect.consent import Purpose, Spending
from rem_reflect.host import permission
from rem_reflect.host.files import write_atomically
from rem_reflect.oneshots import CutOff
from rem_reflect.redaction import redact
from rem_reflect.store import sends
from rem_reflect.store.database import transaction

from ..context import Context
from ..terminal import count

_FAILURES_THAT_STOP_THE_DAY = ("limit", "login", "missing")
# A provider that keeps failing or hanging would otherwise cost its whole deadline for every question.
_FAILURES_IN_A_ROW = 3
# A whole history is several times as long as any other question, and so is its answer.
_LEARNING_TIMEOUT_FACTOR = 3
_LEARNING = ("learn", "weekly-learn")


class Question(Struct, frozen=True):
    purpose: Purpose
    agents: frozenset[str]
    """The agents whose sessions its text comes from."""
    system: str
    prompt: str
    about: str = ""
    model: str | None = None
    confirmed: str | None = None
    """For `learn`: the provider that the owner has just said yes to."""


class Unanswered(Struct, frozen=True):
    """Why there is no answer. The work can be tried again; only `failed` is specific to this question."""

    kind: Literal["withheld", "budget", "stopped", "failed", "dry-run"]
    reason: str


class Preview(Struct, frozen=True):
    """What a dry run would have sent."""

    purpose: str
    destination: str
    about: str
    file: str


def permit(
    context: Context, purpose: Purpose, agents: Collection[str] = (), confirmed: str | None = None
) -> Result[str, consent.Withheld]:
    """The provider that a question for `purpose` may go to, or why it may not be asked."""
    hosts: tuple[str, ...] = ()
    if purpose == "weekly-learn" and (provider := permission.situation(context.store).weekly_provider):
        from . import providers

        hosts = providers.hosts(context, provider)
    return permission.permit(context.store, purpose, agents, confirmed=confirmed, hosts=hosts)


class Models:
    def __init__(self, context: Context, *, run: str, dry_run: bool = False) -> None:
        self._context, self._run, self.dry_run = context, run, dry_run
        self.notices: list[str] = []
        self.previews: list[Preview] = []
        self._previewed = Spending()
        self._spent_before = sends.spent(context.db, context.day)
        self._deferred: Counter[str] = Counter()
        self._failures: Counter[str] = Counter()

    def allows(self, purpose: Purpose, agents: Collection[str]) -> bool:
        return is_successful(permit(self._context, purpose, agents))

    def ask(self, question: Question) -> Result[str, Unanswered]:
        answer = self._ask(question)
        if not is_successful(answer) and answer.failure().kind != "dry-run":
            self._deferred[answer.failure().reason] += 1
        return answer

    def preview(self, purpose: str, destination: str, about: str, text: str, suffix: str = "txt") -> None:
        """Saves the text that a dry run would have sent."""
        name = f"{len(self.previews) + 1}-{purpose}.{suffix}"
        path = Path(self._context.store, "reports", f"{self._run}-dry-run", name)
        write_atomically(path, text.encode(errors="replace"))
        self.previews.append(Preview(purpose, destination, about, str(path)))

    def account(self) -> list[str]:
        """Sentences for the owner on the calls that were made, previewed or put off."""
        spent, limit = sends.spent(self._context.db, self._context.day), self._limit()
        lines = [f"Would send to {p.destination} ({p.purpose}, {p.about}): {p.file}" for p in self.previews]
        if calls := spent.calls - self._spent_before.calls:
            lines.append(
                f"Made {count(calls, 'model call')}; today {spent.calls} of {limit.calls} calls and "
                f"{spent.tokens:,} of {limit.tokens:,} tokens are used. See `rem-reflect sent`."
            )
        lines += [f"Put off {count(n, 'model call')}: {reason}" for reason, n in self._deferred.items()]
        return [*lines, *self.notices]

    def _ask(self, question: Question) -> Result[str, Unanswered]:
        from . import providers

        permitted = permit(self._context, question.purpose, question.agents, question.confirmed)
        if not is_successful(permitted):
            return Failure(Unanswered("withheld", permitted.failure().reason))
        provider, system, prompt = permitted.unwrap(), redact(question.system), redact(question.prompt)
        reserved = self._reserve(question, provider, f"{system}\n\n{prompt}")
        if not is_successful(reserved):
            return Failure(reserved.failure())
        is_learning, seconds = question.purpose in _LEARNING, self._context.settings.model_timeout
        if is_learning:
            seconds *= _LEARNING_TIMEOUT_FACTOR
        called = providers.call(self._context, provider, system, prompt, question.model, seconds)
        if is_successful(called):
            reply = called.unwrap()
            self._failures[provider] = 0
            ending = sends.Ending(input_tokens=reply.input_tokens, output_tokens=reply.output_tokens)
            sends.finish(self._context.db, reserved.unwrap(), ending)
            return Success(reply.text)
        outage = called.failure()
        self._failures[provider] += 1
        sends.finish(
            self._context.db, reserved.unwrap(), sends.Ending(outage.kind, outage.reason, outage.sent)
        )
        if is_learning and isinstance(outage, CutOff) and outage.start:
            # The answer is a list of lessons, so those that are whole can be kept.
            self.notices.append(f"{provider}: {outage.reason}.")
            return Success(outage.start)
        if outage.kind in _FAILURES_THAT_STOP_THE_DAY and not question.confirmed:
            return Failure(_stopped(provider, outage.reason))
        return Failure(Unanswered("failed", f"{provider} failed: {outage.reason}"))

    def _reserve(self, question: Question, provider: str, text: str) -> Result[int, Unanswered]:
        """Logs the call as started and returns its id, or says why it may not be made."""
        context, tokens = self._context, consent.estimate_tokens(text)
        if self._failures[provider] >= _FAILURES_IN_A_ROW:
            return Failure(_stopped(provider, f"it failed {_FAILURES_IN_A_ROW} times in a row."))
        with transaction(context.db, durable=True):
            # An owner who asks for a call may have just logged in, or started the server.
            if not question.confirmed and (why := sends.why_stopped(context.db, context.day, provider)):
                return Failure(_stopped(provider, why))
            spent = _plus(sends.spent(context.db, context.day), self._previewed)
            if why := consent.overspend(spent, self._limit(), tokens):
                if question.confirmed:
                    why += f" {_how_to_make_room(spent, self._limit(), tokens)}"
                return Failure(Unanswered("budget", why))
            if not self.dry_run:
                outgoing = sends.Outgoing(
                    context.now, context.day, self._run, question.purpose, provider, question.about, tokens
                )
                return Success(sends.begin(context.db, outgoing, text))
        self._previewed = _plus(self._previewed, Spending(1, tokens))
        self.preview(question.purpose, provider, question.about, text)
        return Failure(Unanswered("dry-run", "This is a dry run."))

    def _limit(self) -> Spending:
        return Spending(self._context.settings.daily_calls, self._context.settings.daily_tokens)


def _how_to_make_room(spent: Spending, limit: Spending, tokens: int) -> str:
    setting = consent.exceeded_limit(spent, limit, Spending(1, tokens))
    needed = spent.calls + 1 if setting == "daily_calls" else spent.tokens + tokens
    return f"`rem-reflect config {setting} {needed}` makes room for this call; `learn --print` needs none."


def _stopped(provider: str, reason: str) -> Unanswered:
    return Unanswered("stopped", f"{provider} is left alone until tomorrow: {reason}")


def _plus(one: Spending, other: Spending) -> Spending:
    return Spending(one.calls + other.calls, one.tokens + other.tokens)
