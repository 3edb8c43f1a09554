"""The wheel and the git URL each install outside the checkout, and run."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support.machine import Machine
from support.stories import learned

ROOT = Path(__file__).parent.parent
UV = shutil.which(os.environ.get("UV", "uv"))
pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(UV is None, reason="needs uv, which `make test-slow` provides"),
]


def uv(*arguments, cwd):
    subprocess.run([os.path.abspath(UV), "--quiet", *map(str, arguments)], cwd=cwd, check=True)


def installed(folder, requirement):
    uv("venv", "--python", sys.executable, "venv", cwd=folder)
    uv("pip", "install", "--python", "venv", requirement, cwd=folder)
    return folder / "venv" / "bin"


@pytest.fixture
def git_url(machine):
    """A repository of the working tree as it is now."""
    copy = machine.repository("published")
    for name in ("apps", "packages"):
        shutil.copytree(ROOT / name, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, copy)
    machine.git(copy, "add", ".")
    machine.git(copy, "commit", "-qm", "publish")
    return f"git+file://{copy}"


def assert_works(machine):
    assert "accept" in machine.run("demo").stdout
    shop, lesson_id = learned(machine)
    machine.run("accept", lesson_id)
    assert lesson_id in machine.context(shop)


def test_one_wheel_holds_both_programs(tmp_path):
    uv("build", "--out-dir", tmp_path / "dist", cwd=ROOT)
    [wheel] = (tmp_path / "dist").glob("*.whl")
    assert_works(Machine(tmp_path, installed(tmp_path, wheel)))


def test_the_git_url_installs(tmp_path, git_url):
    assert_works(Machine(tmp_path, installed(tmp_path, git_url)))


def test_the_transcripts_library_installs_alone_from_the_git_url(tmp_path, git_url):
    # uv ignores `#subdirectory=` on a `file:` URL, so this one goes through pip.
    programs = installed(tmp_path, "pip")
    requirement = f"{git_url}#subdirectory=packages/transcripts"
    subprocess.run([programs / "pip", "install", "--quiet", requirement], check=True)
    readme = (ROOT / "packages" / "transcripts" / "README.md").read_text("utf-8")
    example = readme.partition("```python\n")[2].partition("```")[0]
    assert "assert" in example
    subprocess.run([programs / "python", "-c", example], cwd=tmp_path, check=True)
    assert not (programs / "rem-reflect").exists()
