import json

from hypothesis import given
from hypothesis import strategies as st

from rem_reflect.digest import keep
from rem_reflect.transcripts import Prompt, Retracted, SessionInfo, ToolCall, ToolResult, Usage

TOKEN = "ghp_" + "k3Jd9sLq2Z" * 3 + "Xw81Rt"


def call(command, **more):
    return ToolCall("s", "c", 1, 0.0, "Bash", "shell", command, **more)


def result(outcome, output):
    return ToolResult("s", "c", 2, 1.0, outcome, output)


def kept_of(*events, earlier=""):
    return keep(events, lambda key: earlier)


@given(st.integers(1950, 2010))
def test_a_secret_that_straddles_the_cut_leaves_no_part(offset):
    text = "x " * (offset // 2) + TOKEN + " y" * 3000
    kept = kept_of(Prompt("s", "p", 1, 0.0, text)).prompts["p"].text
    assert len(kept) <= 4000
    assert TOKEN[:9] not in kept


def test_every_kind_of_text_is_redacted():
    kept = kept_of(
        SessionInfo("s", remote=f"https://bot:{TOKEN}@example.com/a/b.git"),
        call(f"login {TOKEN}", arguments={"nested": [{"header": TOKEN}]}),
        result("failed", f"bad credentials {TOKEN}"),
    )
    assert TOKEN not in repr(kept)


def test_successful_output_is_dropped():
    assert kept_of(call("cat notes.txt"), result("ok", "private notes")).results["c"].output == ""


def test_a_failure_that_a_pipe_hid_is_kept_even_when_its_call_came_in_an_earlier_batch():
    command, hidden = "tsx build.ts 2>&1 | tail -5", result("ok", "bash: tsx: command not found")
    together = kept_of(call(command), hidden).results
    assert "command not found" in together["c"].output
    assert kept_of(hidden, earlier=command).results == together


def test_long_arguments_stay_valid_json():
    kept = kept_of(call("", arguments={"team": "web", "body": "word " * 2000}))
    assert json.loads(kept.arguments["c"])["team"] == "web"


def test_the_last_usage_of_a_response_stands():
    kept = kept_of(*(Usage("s", "m", n, 0.0, "model", 1, 0, 0, out) for n, out in enumerate((4, 4, 210))))
    assert [usage.output for usage in kept.usage.values()] == [210]


def test_a_prompt_that_was_taken_back_is_not_kept():
    assert kept_of(Prompt("s", "p", 1, 0.0, "wait"), Retracted("s", "p", 2, 0.0)).prompts == {}


def test_a_block_by_our_guard_is_no_failure():
    stopped = result("failed", "[rem-reflect] The owner's guard L-1 stopped this command. Use pnpm.")
    assert kept_of(call("npm test"), stopped).results["c"].outcome == "blocked"
