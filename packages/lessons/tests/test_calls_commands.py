import pytest
from hypothesis import given
from hypothesis import strategies as st

from rem_reflect.shell import matches
from support.calls import ROOT, drafts, edited, failed, ran, session

# The bad command, its output, the command that worked, and what the advice must say.
FIXES = [
    (
        "python a/b.py",
        "bash: python: command not found",
        "python3 a/b.py",
        "Use `python3` instead of `python`",
    ),
    (
        "python3 a.py",
        "'python3' is not recognized as an internal or external command",
        "py a.py",
        "Use `py` ",
    ),
    ("tsc --noEmit", "sh: 1: tsc: not found", "npx tsc --noEmit", "Use `npx tsc` instead of `tsc`"),
    ("gradle test", "zsh: command not found: gradle", "./gradlew test", "Use `./gradlew` instead"),
    (
        "docker-compose up",
        "bash: docker-compose: command not found",
        "docker compose up",
        "`docker compose` ",
    ),
    ("timeout 9 make all", "zsh:1: command not found: timeout", "make all", "Run the command without it"),
    (
        "pytest t/a.py",
        "E   ModuleNotFoundError: No module named 'app'",
        "uv run pytest t/a.py",
        "`uv run pytest`",
    ),
    ("pytest t/a.py", "ModuleNotFoundError: No module named 'app'", "python -m pytest t/a.py", "-m pytest`"),
    (
        "pytest t",
        "ModuleNotFoundError: No module named 'app'",
        "PYTHONPATH=src pytest t",
        "`PYTHONPATH=src pytest`",
    ),
    ("pip install rich", "error: externally-managed-environment", "uv add rich", "Use `uv add` instead"),
    (
        "npm run test",
        'npm error Missing script: "test"',
        "npm run test:unit",
        "Use `npm run test:unit` instead",
    ),
    ("npm install", "npm error code ERESOLVE", "npm install --legacy-peer-deps", "Pass `--legacy-peer-deps`"),
    ("npm install", 'npm error Unsupported URL Type "workspace:"', "pnpm install", "Use `pnpm install`"),
    ("make lint", "make: *** No rule to make target 'lint'.  Stop.", "make check", "Use `make check`"),
    (
        "cargo build",
        "error: Connection refused",
        "SQLX_OFFLINE=1 cargo build",
        "`SQLX_OFFLINE=1 cargo build`",
    ),
    ("rspec", "KeyError: DB_URL\n3 failed", "op run -- rspec", "Use `op run -- rspec`"),
    (
        "cargo run",
        "error: could not determine which binary to run",
        "cargo run --bin api",
        "Pass `--bin api`",
    ),
    ("cargo fmt --chek", "error: unexpected argument '--chek' found", "cargo fmt --check", "Use `--check`"),
    (
        "./gradlew lint",
        "Task 'lint' not found in root project 'shop'.",
        "./gradlew ktlintCheck",
        "ktlintCheck`",
    ),
    ("docker exec -it db psql", "the input device is not a TTY", "docker exec -i db psql", "`-i`"),
    (
        "docker ps",
        "permission denied while trying to connect to the socket",
        "sudo docker ps",
        "`sudo docker ps`",
    ),
    ("./ci.sh", "bash: ./ci.sh: Permission denied", "bash ./ci.sh", "Use `bash ./ci.sh`"),
    (
        "jest --testPathPattern=a",
        'Unrecognized option "testPathPattern".',
        "jest --testPathPatterns=a",
        "terns`",
    ),
    ("rake seed", "boom: pick a stage", "STAGE=dev rake seed", "`STAGE=dev rake seed`"),
]


def is_stopped(command, lesson):
    signature = lesson.signature
    guards = bool(signature.wrong or signature.missing)
    return guards and matches(command, signature.program, signature.wrong, signature.missing)


@pytest.mark.parametrize(("bad", "output", "good", "said"), FIXES)
def test_names_the_fix_and_guards_only_the_bad_command(bad, output, good, said):
    calls = [failed(bad, output), ran("ls -la"), ran(good)]
    (lesson,) = drafts(calls, calls, calls)
    assert said in lesson.advice
    assert [each.line for each in lesson.evidence] == [2, 2, 2]
    assert lesson.signature.error in output
    assert is_stopped(f"cd x && {bad} 2>&1 | tail", lesson)
    assert not is_stopped(good, lesson)


@pytest.mark.parametrize(("bad", "output", "good", "said"), FIXES)
def test_a_command_that_later_works_unchanged_teaches_nothing(bad, output, good, said):
    calls = [failed(bad, output), ran(bad), ran(good)]
    assert drafts(calls, calls, calls) == []


BAD = failed("tool build --fast", "unknown flag: --fast")
GOOD = ran("tool build --quick")


def test_confidence_grows_with_sessions_and_the_key_stays():
    two, three = (drafts(*[[BAD, GOOD]] * count)[0] for count in (2, 3))
    assert two.confidence < three.confidence
    assert two.signature == three.signature


def test_a_slip_in_one_session_and_its_subagents_is_no_lesson():
    assert drafts(*(session(at, [BAD, GOOD], parent="main") for at in range(3))) == []


@pytest.mark.parametrize(
    ("code", "output"),
    [
        (127, "bash: ligne 1: python : commande introuvable"),
        (127, "bash: 行 1: python：未找到命令"),
        (127, "Не найдена команда «python»"),
        (9009, 'Der Befehl "python" ist entweder falsch geschrieben oder'),
        (9009, "Python wurde nicht gefunden"),
    ],
)
def test_the_exit_code_shows_a_missing_program_in_any_language(code, output):
    calls = [failed("python a.py", output, exit_code=code), ran("python3 a.py")]
    (lesson,) = drafts(calls, calls)
    assert lesson.advice == "Use `python3` instead of `python`, which is not on the PATH here."


def test_programs_that_need_one_wrapper_are_one_lesson():
    def calls(name):
        return [failed(f"{name} src", f"bash: {name}: command not found"), ran(f"uv run {name} src")]

    (lesson,) = drafts(calls("mypy"), calls("mypy"), calls("pytest"))
    assert lesson.advice.startswith("Use `uv run mypy`")
    assert lesson.advice.endswith("The same goes for `pytest`.")


def test_an_edit_in_between_is_not_a_command_fix():
    calls = [failed("rake seed", "boom"), edited("Rakefile"), ran("STAGE=dev rake seed")]
    assert drafts(calls, calls) == []


def test_a_hidden_failure_counts():
    calls = [ran("tool build --fast 2>&1 | head", output="unknown flag: --fast"), GOOD]
    (lesson,) = drafts(calls, calls)
    assert lesson.advice == "`tool build` has no `--fast` option here. Use `--quick` instead of `--fast`."


def test_a_lesson_lapses_once_the_bad_command_works():
    assert drafts([BAD, GOOD], [BAD, GOOD], [ran(BAD.target)]) == []


def test_a_failure_that_depends_on_the_moment_gets_no_guard():
    calls = [
        failed("git push", "fatal: The current branch x has no upstream branch."),
        ran("git push -u origin x"),
    ]
    (lesson,) = drafts(calls, calls, [ran("git push")])
    assert "`git push -u origin <branch>`" in lesson.advice
    assert not is_stopped("git push", lesson)


def test_names_the_folder_to_run_in():
    calls = [
        failed("cargo test", "error: could not find `Cargo.toml`"),
        ran(f"cd {ROOT}/engine && cargo test"),
    ]
    assert drafts(calls, calls)[0].advice.startswith("Run `cargo test` from `engine`.")


@pytest.mark.parametrize(
    ("bad", "output", "then"),
    [
        ("pytest", "FAILED t.py::a - unknown option: -x\n1 failed", "pytest -k b"),
        ("cargo build", "error[E0425]: cannot find value", "cargo build --release"),
        ("git merge x", "CONFLICT (content): in a.c", "git merge x --abort"),
        ("curl a.test/x", "curl: (28) Connection timed out", "curl a.test/x --retry 3"),
        ("git commit -m x", "hook said no", "git commit -m x --no-verify"),
        ("git push", "! [rejected] main -> main", "git push --force"),
        ("git commit -m x", "hook said no", "HUSKY=0 git commit -m x"),
        ("git commit -m x", "signing failed", "git -c commit.gpgsign=false commit -m x"),
        ("gh pr merge 3", "not mergeable", "gh pr merge 3 --admin"),
        ("tool push --yes", "unknown flag: --yes", "tool push --force"),
        ("psql -h db", "bash: psql: command not found", "nc -z db 5432"),
        ("python a.py", "bash: python: command not found", "uv python find"),
        ("just test", "Justfile does not contain recipe `test`", "gh pr create --body 'a test'"),
        ("tsc", "sh: 1: tsc: not found", "pnpm why tsc"),
        ("psql", "bash: psql: command not found", "docker exec db which psql"),
        ("rg needle src", "no luck", "rg -i needle src"),
        ("make lint", "make: *** No rule to make target 'lint'.", "cat Makefile"),
        ("npm test", "tool: unknown flag: --fast", "npm test -- a.js"),
    ],
)
def test_noise_teaches_nothing(bad, output, then):
    calls = [failed(bad, output), ran(then)]
    assert drafts(calls, calls, calls) == []


def test_a_wrong_endpoint_is_generalised():
    def calls(number):
        return [
            failed(f"glab api projects/7/notes/{number}", "glab: 404 Not Found (HTTP 404)"),
            ran(f"glab api projects/7/issues/notes/{number}"),
        ]

    (lesson,) = drafts(calls(11), calls(22))
    assert "`glab api projects/<project>/issues/notes/<note>`" in lesson.advice
    assert is_stopped("glab api projects/9/notes/5", lesson)
    assert not is_stopped("glab api projects/9/notes/5/likes", lesson)


def test_a_right_endpoint_for_an_absent_thing_teaches_nothing():
    calls = [failed("gh api a/b/1", "gh: Not Found (HTTP 404)"), ran("gh api a/b"), ran("gh api a/b/2")]
    assert drafts(calls, calls) == []


def test_a_stale_cd_is_one_lesson_across_programs():
    def calls(command, output):
        return [ran("cd web && ls"), failed(command, output, cwd=f"{ROOT}/web")]

    (lesson,) = drafts(
        calls("cd web && npm test", "bash: cd: web: No such file or directory"),
        calls("cd web && ls", "bash: cd: web: No such file or directory"),
        calls("git add web/a.ts", "fatal: pathspec 'web/a.ts' did not match any files"),
    )
    assert lesson.signature.key == "shell:stale-cd"


def test_shell_habits():
    glob = [failed("ls *.log", "zsh: no matches found: *.log")]
    chain = [failed("a && b", "The token '&&' is not a valid statement separator in this version.")]
    sed = [failed("sed -i s/a/b/ x.c", 'sed: 1: "x.c": invalid command code x')]
    keys = {each.signature.key for each in drafts(glob, glob, glob, chain, sed, sed)}
    assert keys == {"shell:glob", "shell:chain", "shell:sed"}


_COMMANDS = st.sampled_from([row[at] for row in FIXES for at in (0, 2)]) | st.text("ab -/=|'\n", max_size=12)
_OUTPUTS = st.lists(
    st.sampled_from([row[1] for row in FIXES] + ["[…]", "usage:", "HTTP 404", "İ", "\n"]), max_size=3
)


@given(st.lists(st.builds(ran, _COMMANDS) | st.builds(failed, _COMMANDS, _OUTPUTS.map("".join)), max_size=8))
def test_any_calls_give_distinct_drafts_with_exact_quotes(calls):
    found = drafts(calls, calls)
    assert len({each.signature.key for each in found}) == len(found)
    assert all(0.3 <= each.confidence <= 1 and each.evidence for each in found)
