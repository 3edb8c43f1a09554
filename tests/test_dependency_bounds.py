import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement


@pytest.mark.parametrize("file", ["pyproject.toml", "apps/cli/pyproject.toml"])
def test_typer_reads_literal_options_and_does_not_load_pydantic(file):
    project = tomllib.loads((Path(__file__).parents[1] / file).read_text("utf-8"))["project"]
    [typer] = [each for each in map(Requirement, project["dependencies"]) if each.name == "typer"]
    assert list(typer.specifier.filter(["0.16.0", "0.18.0", "0.28.0", "0.29.0"])) == ["0.28.0"]
