import shlex
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rem_reflect.shell import Mistake, matches, parse, split

PIECES = [
    *" \n\r\t'\"\\`$(){}<>|&;#=-",
    *("a ", "$(", "${", "<<E", "E", "case ", " in ", "esac", ";;", "f() ", "f", "[[ ", "]]", "function "),
    *(
        "bash -c ",
        "eval ",
        "cd ",
        "sudo ",
        "uv run ",
        "export ",
        "X=",
        "$X",
        "git -C ",
        "popd",
        "set ",
        "if ",
    ),
]
LINES = st.lists(st.sampled_from(PIECES), max_size=30).map("".join)


@pytest.mark.parametrize(
    ("line", "programs"),
    [
        ('a "$(b "$(c)")" `d` <(e)', "c b d e a"),
        ("case $x in (a|b) c;; d) e ;& *) f;; esac; g", "c e f g"),
        ("x=$(case y in a) b;; esac); c", "b c"),
        ("f() { a; }; function g { b; }; c; g", "c b"),
        ("f() { f; a; }; f", "a"),
        ("x=(a\nb); (( c < d )); e $((f << 1)) ${g:-h; i}\nj", "e j"),
        ("[[ a && ( b || c ) ]] && d", "[[ d"),
        ("a $'it\\'s; b' && c", "a c"),
        ("a <<\\E\nb\nE\nc", "a c"),
        ("for ((i=0; i<3; i++)); do a; done; for x in b c; do d; done", "a d"),
        ("bash -euo pipefail -c 'a; sh -c b'", "a b"),
        ('powershell.exe -NoProfile -Command "a; b"; cmd /c c', "a b c"),
        ("command -v a; command b; timeout 5m c; xargs -n 1 d", "command b c d"),
    ],
)
def test_finds_what_runs(line, programs):
    assert [call.words[0] for call in parse(line)] == programs.split()


@pytest.mark.parametrize(
    ("line", "folder"),
    [
        ("cd a && cd ../b/ && x", "b"),
        ("(cd a; y); x", ""),
        ("y $(cd a); cd b | y; bash -c 'cd c'; x", ""),
        ("cd /a; pushd b; popd; x", "/a"),
        ("cd a; cd /b; cd -; x", "a"),
        ('D=/a; cd "$D/b" && bash -c x', "/a/b"),
        ("cd $HOME/a; x", "~/a"),
        ("cd; cd a; x", "~/a"),
        ("cd $D; cd a; x", None),
        ('cd "$(git rev-parse --show-toplevel)" && x', ""),
        ("cd a; git -C ../b commit -C HEAD", "b"),
        ("uv run --directory=/a x", "/a"),
        (r"Set-Location C:\a; x", "C:/a"),
    ],
)
def test_follows_the_folder(line, folder):
    assert parse(line)[-1].folder == folder


def test_knows_joints_and_redirections():
    calls = parse("a >out 2>&1 &&\n (b <in | c 2>/dev/null) || bash -c 'd; e' >>log\n> empty")
    joints = [("", "&&"), ("&&", "|"), ("|", "||"), ("||", ";"), (";", ";"), (";", "")]
    assert [(call.before, call.after) for call in calls] == joints
    assert [call.written for call in calls] == [("out",), (), (), (), ("log",), ("empty",)]


def test_a_pipe_after_a_block_is_a_pipe():
    assert [call.before for call in parse("for x in y; do a; done | b; { c; } && d")] == ["", "|", ";", "&&"]


def test_knows_the_environment():
    call = parse("A=1; B=2; export B C=3; unset C; . ./env; D=4 sudo env E=5 npx -y x")[-1]
    assert (call.exported, call.variables, call.sourced) == ({"B": "2"}, {"D": "4", "E": "5"}, ("./env",))
    assert call.launchers == (("sudo",), ("env", "E=5"), ("npx", "-y"))


@given(LINES | st.text())
def test_never_raises(line):
    assert all(each.words for each in (*parse(line), *split(line)))
    Mistake(("a",), ("a",), fix=line).made_in(line)


@given(LINES)
def test_quoted_text_never_matches(text):
    text = f"{text}\nnpm test\n{text}"
    for line in (f"echo {shlex.quote(text)}", f"cat <<'STOP'\n{text}\nSTOP", "# " + text.replace("\n", ";")):
        assert not matches(line, ("npm", "test"))
        assert matches(line + "\nnpm test", ("npm", "test"))


def steps(line):
    count = 0

    def note(*_):
        nonlocal count
        count += 1

    sys.setprofile(note)
    try:
        parse(line)
    finally:
        sys.setprofile(None)
    return count


@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=4).map("".join))
def test_work_grows_in_step_with_length(piece):
    assert steps(piece * 240) <= 3 * steps(piece * 120)
