"""Four judgments in one question: whom a claim is about, which of their attributes, when, and which task."""

import re
from collections.abc import Callable, Sequence
from datetime import datetime, tzinfo
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from .._calendar import resolve
from .._facts import Entry
from .model import BatchAnswers, Captured, Conversation, Fact, ask, most_similar

_MOST_OFFERED = 30
_COMMON_SUBJECTS = ("owner", "agent", "project")
_ATTRIBUTES = {
    "profile": "name role location schedule language tone editor shell tooling workflow code-style testing review",
    "state": "status owner purpose location address version language framework tooling database hosting "
    "build testing release convention deadline",
}


class _TaskAnswer(Struct, frozen=True):
    action: Literal["open_or_refine", "complete", "remove", "none"]
    task: str | None = None


def classify(
    captured: Captured,
    known: Sequence[Entry],
    live: Sequence[Entry],
    zone: tzinfo,
    zone_named: Callable[[str], tzinfo | None],
) -> Conversation[None]:
    """Sets each fact's subject, attribute, time and task in `captured`."""
    facts = {str(number): fact for number, fact in enumerate(captured.facts, 1)}
    names = _subjects_by_spelling([each for each in known if each.standing in ("admitted", "waiting")])
    entities = _entity_choices(facts, names)
    tasks = {
        key: _open_tasks(fact, captured, live) for key, fact in facts.items() if fact.entry.is_about_a_task
    }
    attributes = {
        key: _ATTRIBUTES[f.entry.category].split()
        for key, f in facts.items()
        if f.entry.category in _ATTRIBUTES
    }
    timed = {key: fact for key, fact in facts.items() if fact.time_phrase}
    questions: dict[str, dict[str, object]] = {
        "entity": {
            f"e{key}": {"name": facts[key].entry.subject, "claim": facts[key].entry.text, "known": choices}
            for key, choices in entities.items()
        },
        "attribute": {
            f"a{k}": {"claim": facts[k].entry.text, "slugs": slugs} for k, slugs in attributes.items()
        },
        "time": {
            f"w{key}": {
                "said": fact.quote,
                "phrase": fact.time_phrase,
                "on": _time_text(_said_at(fact, zone)),
            }
            for key, fact in timed.items()
        },
        "task": {
            f"t{key}": {"said": facts[key].quote, "claim": facts[key].entry.text}
            | {"open": {name: task.text for name, task in offered.items()}}
            for key, offered in tasks.items()
            if offered
        },
    }
    answers = yield from ask(questions, captured.doubts)
    for key, fact in facts.items():
        _set_subject(fact, answers, f"e{key}", entities.get(key), names)
    for key, slugs in attributes.items():
        slug = answers.read("attribute", f"a{key}", object)
        if slug is not None and slug not in slugs:
            answers.doubt("attribute")
        facts[key].entry = replace(facts[key].entry, attribute=str(slug) if slug in slugs else "")
    for key, fact in timed.items():
        if span := resolve(answers.read("time", f"w{key}", object), _said_at(fact, zone), zone_named):
            text = f"{fact.entry.text} (“{fact.time_phrase}” is {span.label})"
            fact.entry = replace(fact.entry, text=text, valid_from=span.start, valid_until=span.end)
    dropped = [
        facts[key]
        for key, offered in tasks.items()
        if not _apply_task_answer(facts[key], answers, key, offered)
    ]
    captured.facts = [fact for fact in captured.facts if fact not in dropped]


def _normalized(name: str) -> str:
    return re.sub(r"[^\w+#]|_", "", name.casefold().removeprefix("the "))


def _subjects_by_spelling(entries: Sequence[Entry]) -> dict[str, str]:
    """Each spelling that has been seen, and the subject that it stands for."""
    seen = {
        _normalized(name): each.subject for each in entries for name in (each.spelling, each.subject) if name
    }
    return seen | {name: name for name in _COMMON_SUBJECTS}


def _entity_choices(facts: dict[str, Fact], names: dict[str, str]) -> dict[str, list[str]]:
    """For each fact whose subject has a new spelling, the known subjects that it might mean."""
    subjects = [name for name in dict.fromkeys(names.values()) if name not in _COMMON_SUBJECTS]
    seen, choices = set(names), {}
    for key, fact in facts.items():
        if (normal := _normalized(fact.entry.subject)) and normal not in seen:
            pairs = {normal[at : at + 2] for at in range(len(normal))}
            alike = sorted(subjects, key=lambda name: -sum(pair in _normalized(name) for pair in pairs))
            if alike:
                choices[key] = alike[:_MOST_OFFERED]
            seen.add(normal)
            subjects.append(fact.entry.subject)
    return choices


def _set_subject(
    fact: Fact, answers: BatchAnswers, key: str, choices: list[str] | None, names: dict[str, str]
) -> None:
    chosen = answers.read("entity", key, str) if choices else None
    if choices and chosen not in (*choices, "new", None):
        answers.doubt("entity")
    same = names.get(_normalized(chosen)) if choices and chosen and chosen in choices else None
    subject = names.setdefault(_normalized(fact.entry.subject), same or fact.entry.subject)
    fact.entry = replace(fact.entry, subject=subject)


def _open_tasks(fact: Fact, captured: Captured, live: Sequence[Entry]) -> dict[str, Entry]:
    earlier = [each.entry for each in captured.facts if each.turn.line < fact.turn.line]
    tasks = (e for e in (*live, *earlier) if e.category == "task" and e.said_at <= fact.entry.said_at)
    return {f"task{n}": task for n, task in enumerate(most_similar(fact.entry.text, tasks, _MOST_OFFERED), 1)}


def _apply_task_answer(fact: Fact, answers: BatchAnswers, key: str, offered: dict[str, Entry]) -> bool:
    """Whether to keep the fact. Also makes it retire the open task that it closes or refines.

    A task is closed only if the claim and this answer agree, and the task was among the choices.
    """
    opens = fact.entry.category == "task"
    if not offered or (answer := answers.read("task", f"t{key}", _TaskAnswer)) is None:
        return opens
    if answer.action == "none":
        return False
    task = offered.get(answer.task or "")
    if (answer.action == "open_or_refine") != opens or (task is None and (answer.task or not opens)):
        answers.doubt("task")
        return opens
    if task:
        fact.retires.append(task.id)
    if task and not opens:
        word, category = ("Done", "done") if answer.action == "complete" else ("Dropped", "removed")
        fact.entry = replace(fact.entry, text=f"{word}: {task.text}", category=category, importance=0.3)
    return True


def _said_at(fact: Fact, zone: tzinfo) -> datetime | None:
    return datetime.fromtimestamp(fact.turn.at, zone) if fact.turn.at else None


def _time_text(moment: datetime | None) -> str:
    return f"{moment:%A %Y-%m-%d %H:%M %Z}" if moment else "unknown"
