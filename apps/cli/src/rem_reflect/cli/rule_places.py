"""The files from which Claude Code reads rules."""

import re
from pathlib import Path

from rem_reflect.host import git
from rem_reflect.host.agents import claude_code
from rem_reflect.proposals import Proposal
from rem_reflect.store import history, queue

from .context import Context

READER = claude_code.AGENT
INDEX = "MEMORY.md"
# Claude Code cuts a longer folder name and adds a hash.
_LONGEST_NAME = 200


def learned_rules(context: Context) -> Path:
    return context.store.absolute() / "learned-rules.md"


def user_instructions(context: Context) -> Path:
    return claude_code.root(context.home) / "CLAUDE.md"


def memory_folder(context: Context, proposal: Proposal) -> Path | None:
    """Claude Code's memory folder for the proposal's project, if it has one. Worktrees share it."""
    projects = claude_code.root(context.home) / "projects"
    quoted = {Path(each.file).parent.name for each in queue.evidence(context.db, proposal.id)}
    started = [
        cwd
        for cwd in history.folders(context.db, proposal.project)
        if (projects / _project_folder_name(cwd)).is_dir()
    ]
    if not started:
        return None
    cwd = min(started, key=lambda each: _project_folder_name(each) not in quoted)
    checkout = git.checkout_at(cwd)
    name = _project_folder_name(checkout.root if checkout else cwd)
    return projects / name / "memory" if len(name) <= _LONGEST_NAME else None


def memory_files(context: Context) -> list[Path]:
    """Claude Code's memory files, of every project that is not excluded."""
    hidden = tuple(_project_folder_name(place) for place in context.settings.exclude)
    found = sorted((claude_code.root(context.home) / "projects").glob("*/memory/*.md"))
    return [path for path in found if not path.parent.parent.name.startswith(hidden)]


def _project_folder_name(folder: str) -> str:
    """The name of Claude Code's folder for a project's path."""
    return re.sub("[^A-Za-z0-9]", "-", folder)[: _LONGEST_NAME + 1]
