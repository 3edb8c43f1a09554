"""A checkout's AGENTS.md, and how much of it each agent reads. Hooks import this."""

import os

from rem_reflect import recall
from rem_reflect.agents import AGENTS, Agent

from . import git

NAME = "AGENTS.md"
MAX_BYTES = 1 << 20


def text_read_by(agent: str, cwd: str) -> str:
    """The part of AGENTS.md that the agent loads by itself when it works in `cwd`."""
    row, root = AGENTS[agent], git.working_tree(cwd)
    if root is None or not os.path.isfile(os.path.join(root, NAME)) or not is_read_by(row, root):
        return ""
    return _text(os.path.join(root, NAME), row.team_file_bytes or MAX_BYTES)


def is_read_by(agent: Agent, root: str) -> bool:
    """Whether the agent loads the AGENTS.md of this checkout: by its name, through a link, or by an import."""
    if agent.reads_team_file:
        return not any(os.path.exists(os.path.join(root, name)) for name in agent.team_file_overrides)
    wanted = os.path.realpath(os.path.join(root, NAME))
    for name in agent.team_file_importers:
        path = os.path.join(root, name)
        imports = recall.imported_paths(_text(path, MAX_BYTES))
        loaded = [path, *(os.path.join(os.path.dirname(path), each) for each in imports)]
        if any(_is_same_file(each, wanted) for each in loaded):
            return True
    return False


def _is_same_file(path: str, real: str) -> bool:
    try:
        return os.path.samefile(path, real)
    except OSError:
        # A link or an import may name a file that is yet to be written.
        return os.path.realpath(path) == real


def _text(path: str, most_bytes: int) -> str:
    if not os.path.isfile(path):
        return ""
    try:
        with open(path, "rb") as file:
            content = file.read(most_bytes)
    except OSError:
        return ""
    # Agents read these files as UTF-8, so one in UTF-16 tells them nothing.
    return content.decode("utf-8-sig", "replace")
