"""What has gone stale around the agents: skills, instruction files, memory files and folders."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime

from rem_reflect import reminders

from .model import (
    DAY,
    MOST_ROWS,
    Document,
    Finding,
    Row,
    SkillUsage,
    Surroundings,
    count,
    grouped,
    name_list,
    occasions,
    quotes,
)
from .session_counts import SessionCounts

_NEW_SKILL_GRACE, _OLD_MEMORY, _IDLE_WORKSPACE = 14 * DAY, 60 * DAY, 21 * DAY
_INDEX, _INDEX_LINES = "MEMORY.md", 150
_NAMED_SKILL = re.compile(r"(?:`|(?<![\w./~])[/$])([\w:-]+)(?![\w/]|\.\w)")
_FILE_NAME = re.compile(r"[\w.-]+")
_HEADING = re.compile(r"#{1,6} ")


def unused_skills(around: Surroundings) -> Iterator[Finding]:
    unused = [
        skill for skill in around.skills if skill.used_at is None and _could_have_been_used(skill, around)
    ]
    if unused:
        yield Finding(
            miner="unused-skills",
            subject="",
            title=f"{count(len(unused), 'installed skill')} never got used",
            change=f"Remove {name_list([skill.name for skill in unused])}, or reword the description to say when "
            "it applies. Every session pays for each description.",
            rows=[
                {"skill": s.name, "days": _days_since(around, s.changed_at), "folder": s.folder}
                for s in unused
            ],
            weight=0.5,
            holds_since=max(skill.changed_at for skill in unused) + _NEW_SKILL_GRACE,
        )


def instruction_drift(sessions: Sequence[SessionCounts], around: Surroundings) -> Iterator[Finding]:
    for document in around.instructions:
        own = [session for session in sessions if session.agent == document.agent]
        blocks = grouped((hit for session in own for hit in session.blocked), lambda hit: hit.cause)
        idle = {s.name: s for s in around.skills if own and _is_idle(s, document.agent, around)}
        for heading, text in _sections(document.text).items():
            skills = sorted(idle.keys() & set(_NAMED_SKILL.findall(text)))
            named = {name.rstrip(".") for name in _FILE_NAME.findall(text)}
            hooks = sorted(hook for hook in blocks if "." in hook and hook in named)
            if not (skills or hooks):
                continue
            hits = [hit for hook in hooks for hit in blocks[hook]]
            where: Row = {"agent": document.agent, "file": document.path, "section": heading}
            faults = []
            if skills:
                faults.append(f"{name_list(skills)} went unused")
            if hooks:
                faults.append(f"{name_list(hooks)} still had to block {count(len(hits), 'call')}")
            idle_since = [
                max(idle[name].changed_at + _NEW_SKILL_GRACE, idle[name].used_at or 0) for name in skills
            ]
            yield Finding(
                miner="claude-md-drift",
                subject=f"{document.path} {heading}",
                title=f"The section “{heading}” is not being followed: {' and '.join(faults)}",
                change=f"In {document.path}, say there when it applies and what to do, or delete the section.",
                rows=[where | {"names": name, "problem": "unused", "blocks": 0} for name in skills]
                + [
                    where | {"names": hook, "problem": "blocked", "blocks": len(blocks[hook])}
                    for hook in hooks
                ],
                weight=0.7,
                holds_since=max([*idle_since, *(hit.at for hit in hits)]),
                occasions=occasions(hits),
                evidence=quotes(hits),
            )


def memory_hygiene(around: Surroundings) -> Iterator[Finding]:
    for folder, files in grouped(around.memories, lambda each: _folder_and_name(each.path)[0]).items():
        names = {_folder_and_name(each.path)[1]: each for each in files}
        index = names.pop(_INDEX, None)
        lines = len(index.text.splitlines()) if index else 0
        old = {
            name: at for name, each in names.items() if around.now - (at := _written_at(each)) > _OLD_MEMORY
        }
        rows: list[Row] = [
            {"file": name, "days": _days_since(around, at), "lines": None} for name, at in old.items()
        ]
        faults, changes, times = [], [], [at + _OLD_MEMORY for at in old.values()]
        if index and lines > _INDEX_LINES:
            rows.insert(0, {"file": _INDEX, "days": _days_since(around, index.changed_at), "lines": lines})
            faults.append(f"an index of {lines:,} lines")
            changes.append(f"shorten {_INDEX} to {_INDEX_LINES} lines, since only its start is loaded")
            times.append(index.changed_at)
        if old:
            faults.append(f"{count(len(old), 'file')} older than {_OLD_MEMORY // DAY} days")
            changes.append(f"check {name_list(list(old))}, and delete what is no longer true")
        if rows:
            yield Finding(
                miner="memory-hygiene",
                subject=folder,
                title=f"A memory folder has {' and '.join(faults)}",
                change=f"In {folder}, {'; '.join(changes)}.",
                rows=rows[:MOST_ROWS],
                weight=0.5,
                holds_since=max(times),
            )


def dormant_workspaces(around: Surroundings) -> Iterator[Finding]:
    idle = sorted(
        (w for w in around.workspaces if around.now - w.last_at > _IDLE_WORKSPACE), key=lambda w: w.last_at
    )
    if idle:
        yield Finding(
            miner="dormant-workspaces",
            subject="",
            title=f"No agent has worked in {count(len(idle), 'folder')} for over {_IDLE_WORKSPACE // DAY} days",
            change=f"Look for unpushed work in {name_list([w.folder for w in idle], 2)}, then finish or remove it.",
            rows=[
                {"folder": w.folder, "sessions": w.sessions, "idle_days": _days_since(around, w.last_at)}
                for w in idle[:MOST_ROWS]
            ],
            weight=0.2,
            holds_since=idle[-1].last_at + _IDLE_WORKSPACE,
        )


def _could_have_been_used(skill: SkillUsage, around: Surroundings) -> bool:
    """Whether the skill is not new, and an agent that can see it has run since it last changed."""
    ran = max((around.last_active.get(agent, 0.0) for agent in skill.agents), default=0.0)
    return around.now - skill.changed_at > _NEW_SKILL_GRACE and ran > skill.changed_at


def _is_idle(skill: SkillUsage, agent: str, around: Surroundings) -> bool:
    unused = skill.used_at is None or skill.used_at < around.since
    return unused and agent in skill.agents and _could_have_been_used(skill, around)


def _sections(text: str) -> dict[str, str]:
    """The text under each Markdown heading."""
    sections: dict[str, list[str]] = {}
    heading, fenced = "(top)", reminders.fenced_lines(text)
    for number, line in enumerate(text.split("\n")):
        if number not in fenced and _HEADING.match(line):
            heading = line.strip("# \t\r")
        sections.setdefault(heading, []).append(line)
    return {name: "\n".join(lines) for name, lines in sections.items()}


def _written_at(memory: Document) -> float:
    """The `modified` time in the front matter, or else the file's own time, which a sync or restore changes."""
    for value in reminders.values(memory.text, "modified", nested=True):
        with suppress(ValueError, OverflowError):
            at = datetime.fromisoformat(value)
            return at.replace(tzinfo=at.tzinfo or UTC).timestamp()
    return memory.changed_at


def _folder_and_name(path: str) -> tuple[str, str]:
    at = max(path.rfind("/"), path.rfind("\\"))
    return path[:at], path[at + 1 :]


def _days_since(around: Surroundings, at: float) -> int:
    return int((around.now - at) // DAY)
