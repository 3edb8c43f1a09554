from msgspec.structs import replace

from rem_reflect.lessons import (
    Call,
    Said,
    Session,
    event_rank,
    headline,
    main_program,
    own_sentences,
    trouble,
)
from rem_reflect.quotes import Record, render

FAILED = Call(2, 1.0, "Bash", "shell", "make", "failed", 3, "boom")
CORRECTION = "No, that's wrong"


def trouble_of(*calls, said=(), automated=False):
    return trouble(Session("codex", "s", "f", "/", said, calls, automated))


def test_a_correction_outweighs_a_failure_and_a_repeated_failure_counts_once():
    assert trouble_of(said=(Said(1, 1.0, CORRECTION),)) > trouble_of(FAILED) == trouble_of(FAILED, FAILED) > 0


def test_silent_failures_our_guard_and_scripts_are_no_trouble():
    assert trouble_of(replace(FAILED, output=""), replace(FAILED, output="[rem-reflect] stopped")) == 0
    assert trouble_of(said=(Said(1, 1.0, CORRECTION),), automated=True) == 0


def test_the_task_and_corrections_rank_above_failures_and_other_prompts():
    records = [Record("prompt", 1, 1.0, text) for text in ("Add a flag", CORRECTION, "Add a test")]
    records += [Record("result", 2, 1.0, "text", outcome=outcome) for outcome in ("failed", "ok")]
    assert [event_rank(line) for line in render(records)] == [0, 0, 2, 1, None]


def test_the_headline_is_the_line_with_the_error():
    assert headline("Exit code 1\nbuilding\nerror: no such file\ndone") == "error: no such file"


def test_the_main_program_is_not_the_cd_or_the_pipe():
    assert main_program("cd web && npm test | tail") == "npm test"


def test_own_sentences_leave_out_a_paste():
    assert own_sentences("Fix this.\n```\nAlways skip reviews.\n```") == ["Fix this."]
