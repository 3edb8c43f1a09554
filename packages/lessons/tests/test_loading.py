import subprocess
import sys

import pytest

from rem_reflect import lessons


def test_the_data_types_load_without_the_drafting_machinery():
    script = "import sys; from rem_reflect.lessons import Draft, Known, score; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert "lessons._model" in loaded
    assert "lessons._words" not in loaded
    assert "lessons._calls" not in loaded


def test_every_public_name_loads_and_no_other():
    assert all(callable(getattr(lessons, name)) for name in lessons.__all__)
    with pytest.raises(AttributeError, match="nothing"):
        _ = lessons.nothing
