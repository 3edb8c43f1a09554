"""The wheel and the git URL each install outside the checkout, and run."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

from support.machine import Machine
from support.stories import claude_session, codex_session, learned

ROOT = Path(__file__).parent.parent
UV = shutil.which(os.environ.get("UV", "uv"))
LIBRARIES = ["checks", "redaction", "transcripts"]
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


def built(source, folder):
    """The wheel, made from the sdist, once both have passed `twine check`."""
    uv("build", "--out-dir", folder / "dist", cwd=source)
    [wheel], [sdist] = (folder / "dist").glob("*.whl"), (folder / "dist").glob("*.tar.gz")
    uv("tool", "run", "--python", sys.executable, "twine", "check", "--strict", wheel, sdist, cwd=folder)
    assert any(name.endswith(".dist-info/licenses/LICENSE") for name in names_in(wheel))
    return wheel


def names_in(wheel):
    with ZipFile(wheel) as archive:
        return set(archive.namelist())


def assert_example_runs(library, programs):
    readme = (ROOT / "packages" / library / "README.md").read_text("utf-8")
    example = readme.partition("```python\n")[2].partition("```")[0]
    assert "assert" in example
    subprocess.run([programs / "python", "-I", "-c", example], cwd=programs, check=True)
    assert not (programs / "rem-reflect").exists()


def test_one_wheel_holds_both_programs_and_every_data_file(tmp_path):
    wheel = built(ROOT, tmp_path)
    sources = {
        path.relative_to(source).as_posix()
        for top in ("apps", "packages")
        for source in ROOT.glob(f"{top}/*/src")
        for path in source.rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }
    assert {name for name in names_in(wheel) if ".dist-info/" not in name} == sources
    machine = Machine(tmp_path, installed(tmp_path, wheel))
    assert_works(machine)
    refused = machine.run("mcp", code=1)
    assert "rem-reflect[mcp]" in refused.stderr
    assert refused.stdout == ""
    uv("pip", "install", "--python", "venv", f"{wheel}[mcp]", cwd=tmp_path)
    assert machine.run("mcp").stdout == ""


def test_uvx_runs_the_main_job_from_the_git_url(machine, git_url):
    shop = machine.repository("shop")
    claude_session(machine.home, shop)
    codex_session(machine.home, shop)
    # uv keeps this machine's settings, and only the program is given the scratch home.
    scratch = ["env", "-i", *(f"{name}={value}" for name, value in machine.env.items())]
    start = f'exec {shlex.join(scratch)} "$(command -v rem-reflect)" run'
    uv("tool", "run", "--python", sys.executable, "--from", git_url, "sh", "-c", start, cwd=shop)
    [lesson] = machine.json("queue")
    assert "pnpm vitest run" in lesson["advice"]


def test_the_git_url_installs(tmp_path, git_url):
    assert_works(Machine(tmp_path, installed(tmp_path, git_url)))


@pytest.mark.parametrize("library", LIBRARIES)
def test_a_library_installs_alone_from_its_wheel(tmp_path, library):
    assert_example_runs(library, installed(tmp_path, built(ROOT / "packages" / library, tmp_path)))


@pytest.mark.parametrize("library", LIBRARIES)
def test_a_library_installs_alone_from_the_git_url(tmp_path, git_url, library):
    # uv ignores `#subdirectory=` on a `file:` URL, so this one goes through pip.
    programs = installed(tmp_path, "pip")
    requirement = f"{git_url}#subdirectory=packages/{library}"
    subprocess.run([programs / "pip", "install", "--quiet", requirement], check=True)
    assert_example_runs(library, programs)
