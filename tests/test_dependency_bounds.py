import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement


@pytest.mark.parametrize("file", ["pyproject.toml", "apps/cli/pyproject.toml"])
def test_a_typer_that_cannot_read_literal_options_is_not_allowed(file):
    project = tomllib.loads((Path(__file__).parents[1] / file).read_text("utf-8"))["project"]
    [typer] = [each for each in map(Requirement, project["dependencies"]) if each.name == "typer"]
    assert list(typer.specifier.filter(["0.16.0", "0.18.0", "0.19.0"])) == ["0.19.0"]
