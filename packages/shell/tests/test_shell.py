import shlex

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rem_reflect.shell import Command, matches, split


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("a 1 && b 'x y' || c; d &\ne", [["a", "1"], ["b", "x y"], ["c"], ["d"], ["e"]]),
        ("a 2>&1 >out <in x &>>log", [["a", "x"]]),
        ("a \\\n  -b # c && d\ne#f", [["a", "-b"], ["e#f"]]),
        ("cat <<'END' | wc\nrm -rf x\nEND\nls", [["cat"], ["wc"], ["ls"]]),
        ("a \"$(cat <<'E'\nit's ) \"\nE\n)\" && b", [["a", "$(cat <<'E'\nit's ) \"\nE\n)"], ["b"]]),
        ('a "x \\"y\\" \\n" \\;', [["a", 'x "y" \\n', ";"]]),
        ("(cd x && a) ; diff <(b) c", [["cd", "x"], ["a"], ["diff", "<(b)", "c"]]),
        ("for f in a b; do wc $f; done", [["wc", "$f"]]),
        ("/bin/zsh -lc 'a | b'", [["a"], ["b"]]),
        (r".\tools\run.exe C:\src", [[r".\tools\run.exe", r"C:\src"]]),
        ("a 'cut sho", [["a", "cut sho"]]),
        ("X=1", []),
        ("git -C sub --no-pager log -C", [["git", "log", "-C"]]),
    ],
)
def test_splits(line, expected):
    assert [list(command.words) for command in split(line)] == expected


def test_keeps_prefix_and_pipe_apart_from_words():
    first, second = split("A=1 sudo -u db timeout 5 psql -l | head")
    assert first.prefix == ("A=1", "sudo", "-u", "db", "timeout", "5")
    assert (first.words, first.piped, second.piped) == (("psql", "-l"), False, True)


@given(st.lists(st.text(), max_size=5))
def test_undoes_quoting(arguments):
    assert [command.words for command in split(shlex.join(["x", *arguments]))] == [("x", *arguments)]


@given(st.text(alphabet="ab1 \r\n\t'\"\\`$()<>|&;#=-"))
def test_accepts_any_text(line):
    assert all(command.words for command in split(line))


@pytest.mark.parametrize(
    ("line", "wrong", "missing", "expected"),
    [
        ("cd x && go test --old=1", ["--old"], [], True),
        ("go test --older", ["--old"], [], False),
        ("go test; ls --old", ["--old"], [], False),
        ("git commit -m 'go test --old'", ["--old"], [], False),
        ("go test ./e2e/...", ["*e2e*"], ["-tags"], True),
        ("go test -tags=e2e ./e2e", ["*e2e*"], ["-tags"], False),
        ("CI=1 go test", [], ["CI=*"], False),
        ("go test aba", ["ab*ba"], [], False),
    ],
)
def test_matches(line, wrong, missing, expected):
    assert matches(line, ("go", "test"), wrong, missing) is expected


def test_an_empty_program_matches_nothing():
    assert not matches("ls", ())


def test_a_command_knows_its_prefix_and_whether_it_is_piped():
    expected = [Command(("make", "test"), prefix=("CI=1", "sudo")), Command(("tail",), piped=True)]
    assert list(map(repr, split("CI=1 sudo make test | tail"))) == list(map(repr, expected))
