"""Each package's README has an example, and the example runs."""

import re
from pathlib import Path

import pytest

PACKAGES = sorted((Path(__file__).parent.parent / "packages").iterdir())


@pytest.mark.parametrize("package", PACKAGES, ids=lambda path: path.name)
def test_the_example_runs(package):
    examples = re.findall(r"```python\n(.*?)```", (package / "README.md").read_text("utf-8"), re.DOTALL)
    assert any("assert " in example for example in examples)
    for example in examples:
        exec(compile(example, str(package / "README.md"), "exec"), {"__name__": "example"})
