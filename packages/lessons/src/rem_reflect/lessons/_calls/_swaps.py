"""Lessons found by comparing a failed command with the one that worked: what was added, or run instead."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rem_reflect.lessons._calls import _commands as commands
from rem_reflect.lessons._calls._commands import Words, general, listed
from rem_reflect.lessons._calls._safeguards import ways_around
from rem_reflect.lessons._calls._slips import Run, Slip
from rem_reflect.lessons._calls._successes import Successes, checked, containing, unguarded
from rem_reflect.lessons._calls._support import by_sessions, evidence, grouped, sessions, vote
from rem_reflect.lessons._model import Draft, Signature
from rem_reflect.shell import matches, split

_FAMILIES = ("binary", "task", "setup", "state", "unknown")
# These change how much is printed or how long it may take, which cures nothing.
_INCIDENTAL = frozenset({"-v", "-vv", "-q", "--verbose", "--quiet", "--debug", "--help", "-h"})
_INCIDENTAL_PREFIXES = frozenset({"time", "timeout", "nice", "nohup", "DEBUG", "RUST_BACKTRACE", "NO_COLOR"})


class _Change(Struct, frozen=True, gc=False):
    kind: Literal["option", "prefix", "folder", "command"]
    new: Words
    old: Words = ()


def swap_lessons(slips: Sequence[Slip], history: Sequence[Successes]) -> Iterator[Draft]:
    # Different messages are one lesson when the same change cures them.
    cured: dict[tuple[str, _Change], list[Slip]] = {}
    for group in grouped((slip for slip in slips if slip.complaint.family in _FAMILIES), _thing).values():
        related = [slip for slip in group if slip.related]
        likeliest, agreeing = vote(related, _changes) if related else vote(group, _changes)
        if not related and agreeing < 2:
            likeliest = _seen_elsewhere(group, history) or likeliest
        if change := likeliest:
            cured.setdefault((group[0].bad.words[0], change), []).extend(group)
    by_wrapper: dict[Words, list[Draft]] = {}
    for (_, change), group in cured.items():
        lesson = _lesson(group, change, history)
        if lesson and (wrapper := _wrapper(change)):
            by_wrapper.setdefault(wrapper, []).append(lesson)
        elif lesson:
            yield lesson
    yield from map(_joined, by_wrapper.values())


def _wrapper(change: _Change) -> Words:
    """What the change puts before the command, if that is all that it does."""
    if change.kind == "prefix":
        return change.new
    return commands.wrapper(change.new, change.old) if change.kind == "command" else ()


def _joined(lessons: Sequence[Draft]) -> Draft:
    """One lesson for all the programs that need the same wrapper."""
    best, *rest = sorted(lessons, key=lambda each: (-each.confidence, -len(each.evidence)))
    others = [each for each in rest if each.confidence and each.signature.program != best.signature.program]
    if not others:
        return best
    names = listed((general(each.signature.program) for each in others), "and")
    seen = tuple(dict.fromkeys(cited for each in (best, *others) for cited in each.evidence))
    return replace(best, advice=f"{best.advice} The same goes for {names}.", evidence=seen)


def _thing(slip: Slip) -> tuple[Words, str]:
    complaint = slip.complaint
    if complaint.family == "unknown":
        return _subject(slip), "".join(filter(str.isalpha, complaint.quote))[:40]
    return _subject(slip), complaint.phrase.lower() if complaint.family in ("setup", "state") else ""


def _subject(slip: Slip) -> Words:
    """The words that were wrong, or that needed something more."""
    words, culprit = slip.bad.words, slip.complaint.culprit
    if slip.complaint.family == "binary":
        return words[:1]
    if slip.complaint.family == "task" and culprit not in commands.program(words):
        return (*commands.program(words), culprit)
    if slip.complaint.family == "task":
        return words[: words.index(culprit) + 1]
    return commands.program(words)


def _changes(slip: Slip) -> list[_Change]:
    bad, good = slip.bad, slip.good
    if good is None:
        return []
    if good.words == bad.words:
        if prefix := tuple(word for word in good.prefix if word not in bad.prefix):
            incidental = not _INCIDENTAL_PREFIXES.isdisjoint(map(commands.name_of, prefix))
            return [] if incidental else [_Change("prefix", prefix)]
        known = good.folder != bad.folder and good.folder and not commands.is_absolute(good.folder)
        return [_Change("folder", (good.folder,))] if known and ".." not in good.folder else []
    same = commands.program(good.words) == commands.program(bad.words)
    if slip.complaint.family not in ("binary", "task") and (same or (slip.related and _adds(bad, good))):
        same_job = commands.operands(bad.words) <= commands.operands(good.words)
        return [_Change("option", option) for option in _adds(bad, good) if same_job]
    if slip.complaint.family == "binary" and good.words == bad.words[-len(good.words) :]:
        return [_Change("command", (), bad.words[:1])]
    old, new = _without_common_end(slip, good.words)
    return [_Change("command", new, old)] if new != old[: len(new)] and _INCIDENTAL.isdisjoint(new) else []


def _adds(bad: Run, good: Run) -> list[Words]:
    """The options that the same executable gained, each with the new words that follow it."""
    if bad.words[0] != good.words[0] or (good.words[1:2] == ("-m",)) != (bad.words[1:2] == ("-m",)):
        return []
    had = commands.options(bad.words)
    added: list[list[str]] = []
    open_ended = False
    for word in good.words:
        if commands.is_option(word):
            open_ended = commands.name_of(word) not in had and commands.name_of(word) not in _INCIDENTAL
            if open_ended:
                added.append(word.split("=", 1))
                open_ended = "=" not in word
        elif open_ended and word not in bad.words and not commands.is_file(word) and len(added[-1]) < 3:
            added[-1].append(word)
        else:
            open_ended = False
    return [tuple(option) for option in added]


def _without_common_end(slip: Slip, good: Words) -> tuple[Words, Words]:
    """Both commands without the arguments that belong to this one use."""
    subject, bad = _subject(slip), slip.bad.words
    if slip.complaint.family == "task" and subject != bad[: len(subject)]:
        return bad[:8], good[:8]
    rest = bad[len(subject) :]
    if rest and good[-len(rest) :] == rest and len(good) > len(rest):
        return subject, good[: -len(rest)]
    if subject[-1] in good[1:]:
        return subject, good[: good.index(subject[-1], 1) + 1]
    if slip.related and (slip.complaint.family == "binary" or good[0] == bad[0]):
        return subject, good[:2] if "-".join(good[:2]) == bad[0] else commands.program(good)
    own = [at for at, word in enumerate(good) if at and commands.is_file(word)]
    return subject, good[: min([*own, 6])]


def _seen_elsewhere(group: Sequence[Slip], history: Sequence[Successes]) -> _Change | None:
    """How a missing program was run through another one."""
    name = group[0].bad.words[0]
    if group[0].complaint.family != "binary":
        return None
    for success in containing(history, name):
        for command in split(success.line):
            words = command.words
            if words[0] in (name, "git") or commands.is_look(command) or commands.is_install(words):
                continue
            if (wrapper := commands.wrapper(words, (name,))) and not ways_around(wrapper):
                return _Change("command", (*wrapper, name), (name,))
    return None


def _lesson(group: Sequence[Slip], change: _Change, history: Sequence[Successes]) -> Draft | None:
    subject = vote(group, lambda slip: [_subject(slip)])[0] or ()
    typical = [slip for slip in group if _subject(slip) == subject]
    phrase = vote(typical, lambda slip: [slip.complaint.phrase])[0] or ""
    family = typical[-1].complaint.family
    scope = _scope(group) if change.kind == "option" else ""
    signature = _signature(typical[-1], change, phrase, scope)
    agreeing = [slip for slip in group if change in _changes(slip)]
    fixes = {slip.good for slip in agreeing if slip.good}
    # The failure depends on the moment, or the guard cannot see what differs.
    if family == "state" or change.kind == "folder" or any(_stops(signature, fix) for fix in fixes):
        signature = unguarded(signature)
    lasting = checked(history, signature, group)
    if lasting is None:
        return None
    confidence = _confidence(group, agreeing, change)
    if lasting != signature:
        confidence *= 0.65
    trigger = f"running {general(subject)}" + (f" on {scope}" if scope else "")
    advice = _advice(typical[-1], change, phrase, scope)
    return Draft("command-fix", lasting, trigger, advice, evidence(group), round(confidence, 2))


def _stops(signature: Signature, fix: Run) -> bool:
    line = " ".join(word for word in fix.prefix + fix.words if " " not in word)
    return matches(line, signature.program, signature.wrong, signature.missing)


def _scope(group: Sequence[Slip]) -> str:
    """The one path that every failure was about."""
    shared = set.intersection(*(commands.operands(slip.bad.words) for slip in group))
    return min((word for word in shared if "/" in word and general([word]) == word), default="")


def _signature(slip: Slip, change: _Change, phrase: str, scope: str) -> Signature:
    subject = _subject(slip)
    program = subject if slip.bad.words[: len(subject)] == subject else subject[:-1]
    name = " ".join(subject)
    if change.kind == "command":
        wrong = subject[-1:]
        return Signature(f"command:{name}", "", program, wrong, error=phrase, fix=general(change.new))
    if change.kind == "folder":
        return Signature(f"folder:{name}", "", program, error=phrase, fix=f"cd {change.new[0]} && {name}")
    first = change.new[0]
    needed = f"{commands.name_of(first)}=*" if "=" in first else first
    fix = (*subject, *change.new) if change.kind == "option" else (*change.new, *subject)
    wrong = (f"*{scope}*",) if scope else ()
    if change.kind == "option" and len(first) == 2:
        # Where `-i` cured `-it`, the option was there already, and the joined form is what is wrong.
        wrong += tuple(
            word for word in slip.bad.words if word[:1] == "-" and word[1:].isalpha() and first[1] in word
        )
    key = f"needs:{subject[0]}:{commands.name_of(first)}" + (
        f":{change.new[1]}" if scope and change.new[1:] else ""
    )
    return Signature(key, "", program, wrong, (needed,), error=phrase, fix=general(fix))


def _advice(slip: Slip, change: _Change, phrase: str, scope: str) -> str:
    name, new = general(_subject(slip)), general(change.new)
    family = slip.complaint.family
    fails = f'fails with "{phrase}"' if phrase else "fails"
    if change.kind == "option" and family == "state":
        words = slip.good.words if slip.good else change.new
        shown = general(
            "<branch>" if at > 2 and word not in ("@", "HEAD", "origin") and word[:1] != "-" else word
            for at, word in enumerate(words)
        )
        return f'Use `{shown}` when `{name}` would fail with "{phrase}".'
    if change.kind == "option":
        where = f" for `{scope}`" if scope else ""
        return f"Pass `{new}` to `{name}`{where}. Without that it {fails}."
    if change.kind == "prefix":
        return f"Run `{name}` as `{new} {name}`. On its own it {fails}."
    if change.kind == "folder":
        return f"Run `{name}` from `{new}`. Elsewhere it {fails}."
    if not new:
        return f"`{name}` is not on the PATH here. Run the command without it."
    if family == "binary":
        return f"Use `{new}` instead of `{name}`, which is not on the PATH here."
    return f"Use `{new}` instead of `{general(change.old)}`, which {fails} here."


def _confidence(group: Sequence[Slip], agreeing: Sequence[Slip], change: _Change) -> float:
    count = sessions(agreeing)
    if not agreeing:
        return by_sessions(sessions(group), 0.0, 0.55, 0.7)
    if count == 1 and len(_changes(agreeing[0])) > 1:
        return 0.0
    if all(slip.complaint.family == "unknown" for slip in group):
        return by_sessions(count, 0.0, 0.55, 0.75)
    if any(slip.related for slip in agreeing):
        # One session proves only a wrapper, which is a fact about the project and no slip.
        alone = 0.5 if _wrapper(change) else 0.0
        return by_sessions(count, 0.6 if sessions(group) > 1 else alone, 0.82, 0.92)
    # The fix only came next, so it is believed as far as the sessions agree on it.
    return by_sessions(count, 0.0, 0.75, 0.88) * min(1.0, 2 * count / sessions(group))
