import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rem_reflect.digest._hidden_failures import hidden_failure
from support.examples import examples


@pytest.mark.parametrize(
    ("command", "complaint"),
    [
        ("tool --fast 2>&1 | head", "Error: unknown flag: --fast"),
        ("cargo fmt --chek 2>&1 | tail", "error: unexpected argument '--chek' found"),
        ("ruff . || true", "bash: line 1: ruff: command not found"),
        ("ruff .; echo done", "(eval):1: command not found: ruff"),
        ("grep -oP x a | sort", "grep: invalid option -- P"),
        ("npm run lint 2>&1 | tail", 'npm error Missing script: "lint"'),
        ("make lint 2>&1 | tail", "make: *** No rule to make target 'lint'.  Stop."),
        ("pytest 2>&1 | tail", "E   ModuleNotFoundError: No module named 'app'"),
        ("node a.js 2>&1 | tail", "Error: Cannot find module 'left-pad'"),
        ("git push 2>&1 | tail", "remote: error: GH006: Protected branch update failed"),
        ("gh api a/1 | jq .", "gh: Not Found (HTTP 404)"),
    ],
)
def test_finds_a_complaint_at_either_end(command, complaint):
    filler = "fine\n" * 500
    assert hidden_failure(command, complaint) == complaint
    assert hidden_failure(command, f"{complaint}\n{filler}").startswith(complaint)
    assert hidden_failure(command, filler + complaint) == complaint


@pytest.mark.parametrize(
    ("command", "output"),
    [
        ("cat cli.py | head", '    raise Usage("unknown flag: --fast")'),
        ("rg -n -- --fast | head", 'cli.go:12:\treturn errors.New("unknown flag: --fast")'),
        ("tail ci.log | sort", "bash: ruff: command not found"),
        ("cd x && cat ci.log | tail", "gh: Not Found (HTTP 404)"),
        ("docker logs api | tail", "ModuleNotFoundError: No module named 'app'"),
        ("pytest | tail", "1 failed, 3 passed"),
    ],
)
def test_leaves_printed_text_alone(command, output):
    assert hidden_failure(command, output) is None


@settings(max_examples=examples(60))
@given(st.text(), st.text(), st.text())
def test_keeps_only_a_part_of_the_output(command, before, after):
    output = f"{before}\nunknown flag: --x\n{after}"
    assert (hidden_failure(f"{command} --x | head", output) or "") in output
