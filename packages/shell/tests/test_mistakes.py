import pytest

from rem_reflect.shell import Mistake

NO_PYTHON = Mistake(["python"], ["python"], key="command:python", fix="python3")
NO_PATH = Mistake(["pytest"], [], ["PYTHONPATH=*"])
NO_TAGS = Mistake(["go", "test"], [], ["-tags"])
NO_SUDO = Mistake(["docker", "ps"], [], ["sudo"])
BAD_TASK = Mistake(["npm", "test"], ["test"], error="Missing script")
BAD_OPTION = Mistake(["jest"], ["--old"])
FORBIDDEN = Mistake(["rm"], ["rm"], key="blocked:rm")


@pytest.mark.parametrize(
    ("mistake", "line"),
    [
        (NO_PYTHON, "python3 a && python b"),
        (NO_PYTHON, "python a; source .venv/bin/activate"),
        (NO_PYTHON, "(source .venv/bin/activate); python a"),
        (NO_PYTHON, 'echo "$(python -m site)"'),
        (NO_PYTHON, "f() { python a; }; f"),
        (NO_PYTHON, "which python; python a || true"),
        (NO_PYTHON, "case $x in a) python b;; esac"),
        (NO_PATH, "export OTHER=1 && pytest -v $file"),
        (NO_PATH, "PYTHONPATH=src; pytest"),
        (NO_PATH, "PYTHONPATH=src ls && pytest"),
        (NO_PATH, "export PYTHONPATH=src; env -u PYTHONPATH pytest"),
        (NO_PATH, "pytest --version && pytest -k --help"),
        (NO_TAGS, "source env.sh && go test ./..."),
        (NO_SUDO, "sudo ls; docker ps"),
        (BAD_TASK, "npm ci && npm.cmd test"),
        (BAD_TASK, 'powershell -Command "npm.exe test"'),
        (BAD_OPTION, "npx jest --old"),
        (FORBIDDEN, ". ./env && ls | xargs rm"),
        (Mistake(["go"], ["--version"]), "go --version"),
        (Mistake(["psql"], [], ["-U"]), "psql -h db"),
        (Mistake(["git", "push"], ["--force"]), "git -c a=b push --force"),
    ],
)
def test_stops_the_real_mistake(mistake, line):
    assert mistake.made_in(line)


@pytest.mark.parametrize(
    ("mistake", "line"),
    [
        (NO_PYTHON, ". .venv/bin/activate\npython a"),
        (NO_PYTHON, "conda activate web && python a"),
        (NO_PYTHON, 'eval "$(pyenv init -)"; python a'),
        (NO_PYTHON, "PATH=.venv/bin:$PATH python a"),
        (NO_PYTHON, "sudo apt-get install -y python-is-python3 && python a"),
        (NO_PYTHON, "uv run python a; .venv/bin/python a"),
        (NO_PYTHON, "python a || python3 a"),
        (NO_PYTHON, "if command -v python >/dev/null; then python a; fi"),
        (NO_PYTHON, 'python() { python3 "$@"; }; python a'),
        (NO_PYTHON, "names=(python node); which python; python -V"),
        (NO_PYTHON, "case $x in\n ruby) a;;\n python|node) b;;\nesac"),
        (NO_PATH, "export PYTHONPATH=src && pytest"),
        (NO_PATH, "set -a; PYTHONPATH=src; pytest"),
        (NO_PATH, "PYTHONPATH=src bash -c 'pytest'"),
        (NO_PATH, '$env:PYTHONPATH = "src"; pytest'),
        (NO_PATH, "export $(cat .env) && pytest"),
        (NO_PATH, "python3 -m pip install -e . && pytest"),
        (NO_PATH, "pytest --version; pytest -h; pytest tests --help"),
        (NO_TAGS, "GOFLAGS=-tags=e2e go test"),
        (NO_TAGS, 'F="-v -tags e2e"; go test $F'),
        (NO_SUDO, "sudo sh -c 'docker ps'"),
        (Mistake(["cp"], [], ["-r"]), "cp -pr a b"),
    ],
)
def test_lets_through_a_line_that_is_not_the_mistake(mistake, line):
    assert not mistake.made_in(line)
