"""Looks at the machine for the miners: skills, instruction files, memory files and folders."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from rem_reflect import mining
from rem_reflect.agents import AGENTS
from rem_reflect.host import agents, git, skills
from rem_reflect.host.files import decoded
from rem_reflect.mining.findings import Document, SkillUsage, Surroundings, Workspace
from rem_reflect.projects import is_excluded
from rem_reflect.redaction import redact
from rem_reflect.store import activity, signals
from rem_reflect.store.scope import Scope

from .. import rule_places
from ..context import Context

_MAX_FILE_BYTES = 1 << 20


def surroundings(context: Context, since: float) -> Surroundings:
    workspaces = _workspaces(context)
    return Surroundings(
        now=context.now,
        since=since,
        last_active=signals.last_active(context.db, context.now),
        failed_hooks=signals.failed_hooks(context.db, since, context.now),
        skills=list(_skills(context, [each.folder for each in workspaces])),
        instructions=list(_instructions(context)),
        memories=list(_documents(rule_places.READER, rule_places.memory_files(context))),
        workspaces=workspaces,
    )


def _instructions(context: Context) -> Iterator[Document]:
    for agent in AGENTS.values():
        if agent.instructions:
            yield from _documents(
                agent.name, [Path(agents.of(agent.name).root(context.home), agent.instructions)]
            )


def _workspaces(context: Context) -> list[Workspace]:
    """The folders that agents worked in. Work in a subfolder counts for its whole checkout."""
    found: dict[str, Workspace] = {}
    for each in signals.workspaces(context.db, context.now):
        folder = git.working_tree(each.folder) or each.folder
        if os.path.isdir(folder) and not context.home.path.is_relative_to(folder):
            other = found.get(folder, Workspace(folder, 0, 0))
            found[folder] = Workspace(
                folder, each.sessions + other.sessions, max(each.last_at, other.last_at)
            )
    return [each for each in found.values() if not is_excluded(each.folder, None, context.settings.exclude)]


def _skills(context: Context, folders: list[str]) -> Iterator[SkillUsage]:
    used = activity.skills_used(context.db, Scope())
    for skill in skills.installed(context.homes, folders):
        if not skill.name.startswith("rem-reflect"):
            times = [
                at for mark, at in used.items() if mining.is_skill_used(skill.name, skill.folder, {mark})
            ]
            yield SkillUsage(skill.name, skill.folder, skill.agents, skill.mtime, max(times, default=None))


def _documents(agent: str, paths: Iterable[Path]) -> Iterator[Document]:
    for path in paths:
        try:
            if path.is_file() and (status := path.stat()).st_size <= _MAX_FILE_BYTES:
                yield Document(agent, str(path), redact(decoded(path.read_bytes())), status.st_mtime)
        except OSError:
            continue
