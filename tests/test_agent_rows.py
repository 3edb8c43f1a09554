"""Every module that a row of the table of agents names exists, and its layer uses it."""

from importlib import import_module
from typing import get_args

import pytest

from rem_reflect import oneshots, recall, transcripts, wiring
from rem_reflect.agents import AGENTS
from rem_reflect.host import agents as host_agents
from rem_reflect.host.settings import Provider
from rem_reflect.host.sources import Home, Search

pytestmark = pytest.mark.parametrize("agent", AGENTS.values(), ids=AGENTS)


def test_its_reader_reads_each_of_its_formats(agent):
    assert agent.keeps_files or agent.keeps_database
    for name in (agent.name, *agent.other_formats) if agent.keeps_files else ():
        assert name in get_args(transcripts.Format)
        assert transcripts.read(name, b"junk\n", final=True).state.lines == 1
        assert transcripts.started_at(name, b"junk") is None
    if agent.keeps_database:
        assert agent.name in get_args(transcripts.RowFormat)
        assert transcripts.read_rows(agent.name, {}, [(1, {})]).state.lines == 1


def test_its_home_module_offers_the_whole_protocol(agent, tmp_path):
    files, home, search = host_agents.of(agent.name), Home(tmp_path), Search()
    protocol = host_agents.AgentFiles
    wanted = {name for name in (*vars(protocol), *protocol.__annotations__) if not name.startswith("_")}
    assert wanted <= set(dir(files))
    assert files.INSTALLATION.profiles(home)[0] == files.root(home)
    files.find(home, search)
    assert search.looked
    assert (search.sources, search.problems) == ([], [])


def test_its_hooks_wiring_and_model_call_load(agent):
    layers = [
        (agent.hooks, "rem_reflect.recall._agents.", recall.AGENTS),
        (agent.wiring, "rem_reflect.wiring._agents.", wiring.AGENTS),
        (agent.oneshot, "rem_reflect.oneshots._", oneshots.CLIS),
    ]
    for module, prefix, offered in layers:
        assert (agent.name in offered) == (module is not None)
        if module:
            import_module(prefix + module)
    assert (agent.name in get_args(Provider)) == (agent.oneshot is not None)
