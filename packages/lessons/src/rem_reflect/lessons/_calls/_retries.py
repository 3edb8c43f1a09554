"""Lessons about a command that was right as typed, and worked once it was escalated or another had run."""

import re
from collections.abc import Iterator, Sequence

from rem_reflect.lessons._calls import _commands as commands
from rem_reflect.lessons._calls._commands import Words, general, listed
from rem_reflect.lessons._calls._complaints import cause
from rem_reflect.lessons._calls._safeguards import ways_around
from rem_reflect.lessons._calls._support import (
    Occurrence,
    by_sessions,
    cite,
    evidence,
    grouped,
    ranked,
    sessions,
    vote,
    worked,
)
from rem_reflect.lessons._model import Call, Draft, Session, Signature
from rem_reflect.shell import split

_CALLS_AHEAD = 12
# Subcommands and scripts that prepare a checkout. A formatter or a fixer is a check doing its job.
_PREPARES = re.compile(
    r"(?:\w+:)?(install|ci|sync|restore|download|deps(?:\.get)?|get|bootstrap|setup|prepare|trust"
    r"|build|compile|generate|codegen|up|start|migrate)(?::\w+)?"
)
_ADDS_PACKAGES = ("install", "get")


class Failure(Occurrence, frozen=True, gc=False):
    """A failed shell call, and what was different when the same command next worked."""

    program: Words
    name: Words
    """The program without the runners before it."""
    needed_escalation: bool = False
    needed_step: Words = ()


def notice_failure(session: Session, index: int) -> Failure | None:
    call = session.calls[index]
    failed = _acting(call)
    if not failed:
        return None
    cited = cite(session, call, cause(call.output))
    later = session.calls[index + 1 : index + 1 + _CALLS_AHEAD]
    steps: list[Words] = []
    for retry in later:
        if retry.kind == "edit":
            break
        if retry.kind != "shell" or not worked(retry):
            continue
        for words in _acting(retry):
            if words in failed:
                escalated = retry.escalated and not call.escalated
                step = steps[-1] if steps and not escalated else ()
                return Failure(*cited, *_names(words), escalated, step)
            if _preparation(words):
                steps.append(words)
    return Failure(*cited, *_names(failed[-1]))


def _names(words: Words) -> tuple[Words, Words]:
    return commands.program(words), commands.program(commands.unwrapped(words))


def _acting(call: Call) -> list[Words]:
    """The call's commands that do more than look around, and that advice may name."""
    return [
        each.words
        for each in split(call.target)
        if not (each.piped or commands.is_look(each) or commands.is_absolute(each.words[0]))
        and not ways_around(each.prefix + each.words)
    ]


def _preparation(words: Words) -> str:
    """The word that makes this a step which prepares a checkout, as `install` in `bun install`; or ""."""
    for at, word in enumerate(words[1:5], 1):
        if found := _PREPARES.fullmatch(word):
            packages = [
                each for each in words[at + 1 :] if each[:1] not in "-." and not commands.is_file(each)
            ]
            # A package that was added once stays.
            return "" if found[1] in _ADDS_PACKAGES and packages else word
    return ""


def retry_lessons(failures: Sequence[Failure]) -> Iterator[Draft]:
    for cured in _by_program_or_message([each for each in failures if each.needed_escalation]):
        seen = _with_same_message(cured, failures)
        if sessions(seen) > 1:
            yield _escalation_lesson(cured, seen)
    prepared = [each for each in failures if each.needed_step]
    for cured in grouped(prepared, _step_name).values():
        if sessions(cured) > 1:
            yield _step_lesson(cured, _with_same_message(cured, failures))


def _step_name(failure: Failure) -> str:
    return f"{failure.needed_step[0]} {_preparation(failure.needed_step)}"


def _message(failure: Failure) -> str:
    """The quote without the paths and numbers that vary between occurrences."""
    return re.sub(r"(?<![\w@])/\S+|\d+", "", failure.evidence.quote)


def _by_program_or_message(failures: Sequence[Failure]) -> list[list[Failure]]:
    """One group for each executable, joined where two of them fail with the same message."""
    groups: list[list[Failure]] = []
    for group in grouped(failures, lambda each: each.name[0]).values():
        messages = set(map(_message, group))
        alike = [other for other in groups if not messages.isdisjoint(map(_message, other))]
        groups = [other for other in groups if other not in alike]
        groups.append([each for part in (*alike, group) for each in part])
    return groups


def _with_same_message(cured: Sequence[Failure], failures: Sequence[Failure]) -> list[Failure]:
    """The cured failures, and those with one of their messages that nothing was seen to cure."""
    messages = set(map(_message, cured))
    uncured = (each for each in failures if not each.needed_escalation and not each.needed_step)
    return [*cured, *(each for each in uncured if _message(each) in messages)]


def _programs(seen: Sequence[Failure]) -> list[str]:
    """The commonest of the programs that failed."""
    names = ranked(seen, lambda each: [general(each.name)])
    # `npm run` says nothing beside `npm run lint`.
    return [name for name in names if not any(other.startswith(f"{name} ") for other in names)][:3]


def _signature(key: str, seen: Sequence[Failure], fix: str = "") -> Signature:
    """Known by its error and never guarded, since the command that fails is also the one that works."""
    program = vote(seen, lambda each: [each.program])[0] or ()
    quote = vote(seen, lambda each: [each.evidence.quote] if each.program == program else [])[0] or ""
    fixed_words = max(re.split(r"\S*[/\d\x1b]\S*", quote), key=len).strip(" :")
    return Signature(key, program=program, error=fixed_words, fix=fix)


def _escalation_lesson(cured: Sequence[Failure], seen: Sequence[Failure]) -> Draft:
    programs = _programs(seen)
    signature = _signature(f"escalation:{cured[0].name[0]}", seen)
    advice = (
        f"Ask for escalated permissions when you first run {listed(programs)}. "
        f"The sandbox stops {'them' if programs[1:] else 'it'} here."
    )
    confidence = by_sessions(sessions(cured), 0.65, 0.85, 0.92)
    trigger = f"running {programs[0]} in the sandbox"
    return Draft("blocked-call", signature, trigger, advice, evidence(seen), confidence)


def _common_step(cured: Sequence[Failure]) -> Words:
    """The shortest way in which the step was typed, without the options of any one use."""
    shortest = min((each.needed_step for each in cured), key=len)
    is_always_so = all(each.needed_step == shortest for each in cured)
    names_a_file = any(commands.is_file(word) and not commands.is_option(word) for word in shortest[1:])
    if is_always_so or names_a_file:
        return shortest
    return shortest[: shortest.index(_preparation(shortest), 1) + 1]


def _step_lesson(cured: Sequence[Failure], seen: Sequence[Failure]) -> Draft:
    programs = _programs(cured)
    step = general(_common_step(cured))
    signature = _signature(f"step:{_step_name(cured[0])}", cured, step)
    advice = (
        f"Run `{step}` before {listed(programs)} if it has not been run in this checkout. "
        f"Until then {'they fail' if programs[1:] else 'it fails'}."
    )
    confidence = by_sessions(sessions(cured), 0.0, 0.75, 0.9)
    trigger = f"running {programs[0]} in a new checkout or worktree"
    return Draft("command-fix", signature, trigger, advice, evidence(seen), confidence)
