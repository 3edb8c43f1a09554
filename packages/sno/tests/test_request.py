import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rem_reflect import sno
from rem_reflect.quotes import Record, render


def said(*texts):
    return list(render(Record("prompt", n, None, text) for n, text in enumerate(texts, 1)))


def ran(command, output="", outcome="ok", code=None):
    call = Record("call", 1, 0.0, "{}", "Bash", command, outcome, None, "t1")
    return list(
        render([call, Record("result", 2, 8.0, output, "Bash", command, outcome, code, "t1", command)])
    )


def test_chunks_count_utf16_units():
    assert len(sno.chunks("s.v1", said("a" * 15_000, "a" * 15_000))) == 1
    assert len(sno.chunks("s.v1", said("😀" * 15_000, "😀" * 15_000))) == 2


def test_a_long_line_is_a_chunk_of_its_own():
    heads = [each.text.split("\n")[0] for each in sno.chunks("s.v1", said("a", "b" * 40_001, "c"))]
    assert heads == [
        "s.v1 chunk 1 of 3 lines 2-2",
        "s.v1 chunk 2 of 3 lines 3-3 oversized",
        "s.v1 chunk 3 of 3 lines 4-4",
    ]


def test_an_empty_version_is_one_chunk():
    assert [each.text for each in sno.chunks("s.v1", [])] == ["s.v1 chunk 1 of 1 lines 0-0\n"]


@given(st.lists(st.integers(0, 50_000), max_size=6))
def test_chunks_hold_every_line_once_and_in_order(sizes):
    lines = said(*("x" * size for size in sizes))
    bodies = [each.text.partition("\n")[2] for each in sno.chunks("s.v1", lines)]
    assert "".join(bodies) == "".join(f"{line.text}\n" for line in lines)
    assert all(len(body) <= 40_000 or body.count("\n") == 1 for body in bodies)


@given(st.text(st.sampled_from("a\0\ud800\udfff😀\\")))
def test_no_string_keeps_a_nul_or_a_lone_surrogate(text):
    body = sno.Request(run_id="20261203-0215", history={"pages": [{text: text}]}).encoded()
    clean = text.replace("\0", "").replace("\ud800", "\ufffd").replace("\udfff", "\ufffd")
    assert json.loads(body)["history"] == {"pages": [{clean: clean}]}
    assert sno.Request.decoded(body).encoded() == body


def test_a_call_row_joins_a_call_with_its_result():
    (row,) = sno.calls(ran("pytest " + "x" * 300, "y" * 700 + "end", "failed", 1))
    assert (row.line_start, row.line_end, row.failure_kind, row.exit_code) == (2, 3, "exit_nonzero", 1)
    assert (len(row.target), len(row.error_excerpt), row.error_excerpt[-3:]) == (200, 600, "end")
    assert (row.started_at, row.ended_at) == ("1970-01-01T00:00:00Z", "1970-01-01T00:00:08Z")
    (row,) = sno.calls(ran("grep x", "", "ok", 1))
    assert (row.failed, row.benign_nonzero, row.error_excerpt) == (False, True, None)


@pytest.mark.parametrize(
    ("kind", "commands"),
    [
        ("test", ["cd a && CI=1 timeout 60 npx -y vitest run", "uv run --with x python3 -m pytest | tail"]),
        (
            "test",
            ["./gradlew :app:test", "mvn -q clean test", "dotnet test", "yarn test:unit", "go test ./..."],
        ),
        ("test", ["python -m unittest", "pnpm --filter web run test", "bundle exec rspec", "cargo test"]),
        ("typecheck_lint", [".venv/bin/mypy .", "npm run lint", "cargo clippy", "ruff check && pnpm tsc"]),
        ("build", ["make -j4", "cmake --build out", "gradle build -x test", "npm run build"]),
        ("landed", ["git add -A && git commit -m 'run pytest'", "git -C a push"]),
        (None, ["pytest && git commit", "echo pytest", "npm install jest", "pytest --help", "uv run", "npx"]),
    ],
)
def test_the_kind_of_a_command(kind, commands):
    for command in commands:
        kinds = [each.kind for each in sno.external_verdicts(ran(command, "", "failed", 1))]
        assert kinds == ([kind] if kind else []), command


@pytest.mark.parametrize(
    ("passed", "outputs"),
    [
        (
            [True],
            ["12 passed in 1s", "ok. 3 passed; 0 failed", "Ran 2 tests in 0.1s\n\nOK", "ok  \tx/y\t0.2s"],
        ),
        ([True], ["Tests run: 4, Failures: 0, Errors: 0", "5 examples, 0 failures", "Failed: 0, Passed:  9"]),
        (
            [False],
            ["1 failed, 11 passed", "Tests run: 4, Failures: 1", "3 passing\n2 failing", "--- FAIL: T"],
        ),
        ([], ["", "0 passed", "no tests ran", "ok  \tx/y\t0.2s [no tests to run]"]),
    ],
)
def test_a_test_run_passes_only_on_a_summary(passed, outputs):
    for output in outputs:
        assert [each.passed for each in sno.external_verdicts(ran("make test", output))] == passed, output


def test_a_denied_command_gives_no_verdict():
    assert sno.external_verdicts(ran("pytest", "no", "denied")) == []


def test_a_catalogue_entry_reads_loose_front_matter():
    entry = sno.catalogue_entry(
        "p", "folder", "---\ndescription: >-\n  One\n  two\nx: y\n---\n", sealed=False
    )
    assert (entry.name, entry.description) == ("folder", "One two")


def label(whole=True, **answer):
    evidence = [{"line": 2, "quote": "that is wrong"}]
    answer = {"decision": "drop", "outcome": "success", "reason": "Why.", "evidence": evidence} | answer
    return sno.read_label(f"Here {{it}} is: {json.dumps(answer)}", said("No, that is wrong"), whole=whole)


def test_doubt_keeps():
    assert label() == sno.Label(False, "success", "Why.")
    assert label(outcome="fail").keep
    assert label(whole=False).keep


@pytest.mark.parametrize(
    "fault",
    [
        {"outcome": "great"},
        {"evidence": []},
        {"evidence": [{"line": 2, "quote": "never said"}]},
        {"evidence": [{"line": 9, "quote": "that is wrong"}]},
    ],
)
def test_an_invalid_label_keeps_as_unknown(fault):
    assert label(**fault) == sno.Label(True, "unknown", "labeler-invalid-response")
