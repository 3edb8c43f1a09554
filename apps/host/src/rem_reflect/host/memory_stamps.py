"""Looks at an agent's own memory files. The Stop hook imports this."""

import os

from rem_reflect.agents import AGENTS


def beside(agent: str, transcript: str) -> tuple[str, dict[str, str]] | None:
    """The memory folder beside the transcript, and a stamp for each file in it. None if we track none."""
    name = AGENTS[agent].memory_folder
    if name is None or not os.path.isfile(transcript):
        return None
    folder = os.path.join(os.path.dirname(os.path.realpath(transcript)), name)
    statuses = {path: os.stat(path) for path in _markdown_files(folder)}
    return folder, {path: f"{each.st_size} {each.st_mtime_ns}" for path, each in statuses.items()}


def _markdown_files(folder: str) -> list[str]:
    try:
        paths = [os.path.join(folder, name) for name in os.listdir(folder)]
    except OSError:
        return []
    return [path for path in paths if os.path.normcase(path).endswith(".md") and os.path.isfile(path)]
