"""One folder for each agent, named by `reader` in the table of agents.

A folder offers `FILE_FORMATS`, a `FileFormat` for each format's name, if the agent keeps sessions in files,
and `ROW_READER` if it keeps them in a database. Folders are imported on first use, so that a hook loads
only its own agent's.
"""

from importlib import import_module

from rem_reflect.agents import AGENTS

from .._formats import FileFormat, NewRowReader

FILE_FORMAT_FOLDERS = {
    name: agent.reader
    for agent in AGENTS.values()
    if agent.keeps_files
    for name in (agent.name, *agent.other_formats)
}
ROW_FORMAT_FOLDERS = {agent.name: agent.reader for agent in AGENTS.values() if agent.keeps_database}


def file_format(name: str) -> FileFormat:
    formats: dict[str, FileFormat] = import_module(f"{__name__}.{FILE_FORMAT_FOLDERS[name]}").FILE_FORMATS
    return formats[name]


def row_reader(name: str) -> NewRowReader:
    reader: NewRowReader = import_module(f"{__name__}.{ROW_FORMAT_FOLDERS[name]}").ROW_READER
    return reader
