import os

import pytest

from .drivers import DRIVERS
from .model import serving

# It notes each goal that it is started for, even one that it has no rule for.
MAKEFILE = "$(shell echo $(MAKECMDGOALS) >> ../goals.log)\nverify:\n\t@echo 7 passed\n"


def pytest_configure(config):
    config.addinivalue_line("markers", "only(*agents): the test is about these agents alone")


def pytest_generate_tests(metafunc):
    if "agent_name" in metafunc.fixturenames:
        only = metafunc.definition.get_closest_marker("only")
        metafunc.parametrize("agent_name", [name for name in _chosen() if not only or name in only.args])


@pytest.fixture
def model():
    with serving() as model:
        yield model


@pytest.fixture
def project(machine):
    root = machine.repository("code/atlas", "git@example.com:acme/atlas.git")
    (root / "Makefile").write_text(MAKEFILE, "utf-8")
    return root


@pytest.fixture
def agent(agent_name, machine, model, project):
    """Each chosen agent in turn, on the scratch machine."""
    return DRIVERS[agent_name](machine, model, project)


@pytest.fixture
def other_agent(agent_name, machine, model, project):
    """The chosen agent before `agent`, so that each is the other one once."""
    names = _chosen()
    if len(names) == 1:
        pytest.skip("this needs two agents in AGENTS")
    return DRIVERS[names[names.index(agent_name) - 1]](machine, model, project)


def _chosen():
    if not os.environ.get("AGENTS"):
        raise pytest.UsageError(
            "run these tests with `make test-agents`, which installs and isolates the agents"
        )
    return os.environ["AGENTS"].split()
