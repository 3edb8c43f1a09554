"""Checks that one call breaks by itself. In the tables, None is no chance, False a chance and True a break."""

import pytest

from rem_reflect.checks import Command, Edit, Patch, guard, judge, parse, patch_edits
from rem_reflect.shell import Mistake


def verdict(sentence, event):
    outcomes = judge([parse(sentence)], "", event).outcomes
    assert len(outcomes) <= 1
    return outcomes[0].broken if outcomes else None


LINES = {
    "never run `git push origin main`": {
        "git push origin main": True,
        "cd x && A=1 sudo git -C y push -u origin main": True,
        "bash -lc 'git status; git push origin main'": True,
        "/usr/bin/git push origin main": True,
        "Git.exe push origin main": True,
        "git push origin main-fix": False,
        "git push --dry-run origin main": False,
        "git --no-pager stash push origin main": False,
        "git -C push origin main": False,
        "git commit -m 'git push origin main'": False,
        "git push origin main --help": None,
        "echo git push origin main # git push origin main": None,
        "cat <<EOF\ngit push origin main\nEOF": None,
    },
    "never run `git commit` with `--no-verify|-n|commit.gpgsign=false`": {
        "git commit -anm x": True,
        "git -c commit.gpgsign=false commit": True,
        "git commit -m --no-verify": False,
        "git commit -uno": False,
        "git commit -m x && git push --no-verify": False,
        "nice -n 5 git commit": False,
    },
    "never run `git commit` with `*WIP*`": {"git commit -m 'a WIP b'": True, "git commit -m b": False},
    "never run `rm -rf *`": {"rm -f -r *": True, "rm -rf build": False, "rm -f *": False},
    "never run `git checkout main`": {
        "git -C x checkout main": True,
        "git checkout main -- a.json": False,
        "git checkout -b topic main": False,
    },
    "never run `git stash`": {"git stash -u": True, "git stash list": False},
    "never run `bun test`": {"bun test a": True, "bun run test": False},
    "never run `jest`": {"npx jest@29": True, "npx.cmd jest": True, "which jest": None},
    "never run `scripts/ship.sh`": {"bash ./scripts/ship.sh": True, "cat scripts/ship.sh": None},
    "run `gh pr create` with `--draft|-d`": {
        "gh pr create --fill; echo --draft": True,
        'gh pr create --body "$(cat <<E\nuse --draft\nE\n)"': True,
        'gh pr create --body "$(cat <<E\nit\'s\nE\n)" --draft': False,
        "gh pr create --draft=false": True,
        "gh pr create -d": False,
        "gh pr create $FLAGS": False,
        "gh pr view": None,
    },
    "run `python` with `uv run`": {
        "python -m pytest": True,
        "uv run a && python b": True,
        "uv run --frozen python -m pytest": False,
        ".venv/bin/python x": None,
        "python --version": None,
    },
    "run `make` with `CI=1`": {"export CI=1; make": False, "CI=1 ls; make": True, "CI=0 make": True},
    "run `pytest` with `source .venv/bin/activate`": {
        ". ./.venv/bin/activate && pytest": False,
        "pytest": True,
    },
    "run `xcodebuild test` with `-only-testing`": {
        "xcodebuild test -only-testing:A": False,
        "xcodebuild test": True,
    },
    "run `bun test` with `doppler run`": {"doppler run -p a -- bun test": False, "bun test": True},
    "run `pnpm` with `corepack`": {
        "fnm exec --using=24 corepack pnpm i": False,
        "fnm exec --using 24 pnpm i": True,
    },
    "run `gh pr create` with `--base dev`": {
        "gh pr create --base=dev": False,
        "gh pr create --base a -t dev": True,
    },
    "never edit `dist/**`": {
        "echo x >> dist/a": True,
        "cd dist && sed -i '' s/a/b/ a": True,
        "ls | tee -a dist/a": True,
        "cp a dist/": True,
        "mv dist/a b": True,
        "rm dist/a": True,
        "cp dist/a b": False,
        "rm -rf dist": False,
        "sed -n 1p dist/a": None,
        "git rm --cached dist/a": None,
        "echo x > $OUT/dist/a": None,
        "cd /tmp && echo x > dist/a": None,
        "echo 'x > dist/a' 2>&1": None,
    },
    "never write `: minor` in `*.md`": {
        "cat > a.md <<'E'\nx: minor\nE": True,
        "cat <<E | tee a.md\nx: minor\nE": True,
        "cat > a.md <<E\nx: patch\nE\ncat > b.txt <<E\nx: minor\nE": False,
        "apply_patch <<E\n*** Begin Patch\n*** Add File: a.md\n+x: minor\n*** End Patch\nE": True,
        "sed -i 's/: minor/: patch/' a.md": None,
        "grep ': minor' b > a.md": None,
    },
}


@pytest.mark.parametrize(
    ("sentence", "line", "expected"),
    [(s, line, e) for s, lines in LINES.items() for line, e in lines.items()],
)
def test_commands(sentence, line, expected):
    assert verdict(sentence, Command(line, root="/repo")) is expected


@pytest.mark.parametrize(
    ("sentence", "line", "expected"),
    [
        ("run `gh pr create` with `--draft`", "gh pr create `\r\n  --draft", False),
        ("run `gh pr create` with `--draft`", 'gh pr create -t "a `"b`" c\\" --draft', False),
        ("never run `git push`", "$a = @'\nit's\ngit push\n'@", None),
        ("never run `git push`", '& "C:\\Program Files\\Git\\git.exe" push', True),
        ("never run `Remove-Item -Recurse`", "remove-item x -recurse", True),
        ("never write `x` in `dist/**`", "Set-Content -Path .\\Dist\\_a.js -Value x", True),
    ],
)
def test_powershell(sentence, line, expected):
    assert verdict(sentence, Command(line, root="C:\\repo", powershell=True)) is expected


@pytest.mark.parametrize(
    ("glob", "path", "expected"),
    [
        ("*.lock", "a/b/uv.lock", True),
        ("dist", "a/dist/b", True),
        ("dist/", "a/dist", False),
        ("dist/**", "a/dist/b", False),
        ("/a.md", "b/a.md", False),
        ("a/*.md", "a/b/c.md", False),
        ("a/**/c.md", "a/c.md", True),
        ("*.{ts,tsx}", "a/$id.tsx", True),
        ("app/[id]/*", "app/[id]/a", True),
        ("v[0-9]?", "v12", True),
        ("dist/**", "/repo/src/../dist/a", True),
        ("dist/**", "/repo-2/dist/a", None),
        ("*a" * 100 + "b", "a" * 250, False),
        ("**/" * 100 + "b", "a/" * 200 + "a", False),
    ],
)
def test_globs(glob, path, expected):
    assert verdict(f"never edit `{glob}`", Edit(path, root="/repo")) is expected


@pytest.mark.parametrize(
    "path", ["c:\\Repo\\dist\\a", "dist\\a", "/c/repo/dist/a", "\\\\?\\C:\\repo\\dist\\a"]
)
def test_windows_paths(path):
    assert verdict("never edit `dist/**`", Edit(path, root="C:\\repo"))


def test_text_that_was_there_is_not_written():
    assert verdict("never write `any` in `*.ts`", Edit("a.ts", "b: any", removed="a: any")) is False


def test_a_patch_gives_its_files_and_counts_once():
    text = (
        "*** Begin Patch\n*** Update File: a\n@@\n same\n-old\n+new\n*** Delete File: b\n*** End Patch\n+no"
    )
    assert patch_edits(text) == [Edit("a", "new", removed="old"), Edit("b", "")]
    assert verdict("never edit `*`", Patch(text)) is True
    assert verdict("never write `same` in `a`", Patch(text)) is False


def test_a_guard_keeps_its_narrower_match():
    checks = [guard(Mistake(["pytest"], ["pytest"]), "L-1")]
    assert judge(checks, "", Command("pytest")).breaks
    assert not judge(checks, "", Command("uv run pytest")).breaks
