import pytest

from rem_reflect.digest import keep
from rem_reflect.transcripts import Prompt, Told, ToolResult

NOISE = "compiling a module\n" * 200
TOKEN = "ghp_" + "a1B2" * 9


def kept(*events):
    return keep(events, lambda key: "")


def test_a_reply_is_redacted_and_keeps_its_ends():
    text = kept(Told("s", "k", 1, 0.0, f"I used {TOKEN}\n{NOISE}Push it?")).told["k"].text
    assert (text[:6], text[-8:], len(text), TOKEN in text) == ("I used", "Push it?", 1000, False)


def test_a_long_prompt_keeps_its_end():
    assert kept(Prompt("s", "k", 1, 0.0, NOISE * 9 + "Never push.")).prompts["k"].text.endswith("Never push.")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("\x1b[31merror\x1b[0m TS2307: no module 'zod'", "error TS2307: no module 'zod'"),
        ("  KeyError: 'port'", "KeyError: 'port'"),
        ("sh: tsx: command not found", "sh: tsx: command not found"),
    ],
)
def test_the_cause_survives_the_cap(line, cause):
    result = ToolResult("s", "k", 1, 0.0, "failed", f"{NOISE}{line}\n{NOISE}1 error")
    output = kept(result).with_causes["k"].output
    assert cause in output.splitlines()
    assert output.endswith("1 error")
    assert len(output) <= 2000


def test_a_secret_that_colours_split_is_masked_in_the_cause():
    result = ToolResult(
        "s", "k", 1, 0.0, "failed", f"{NOISE}error: bad {TOKEN[:6]}\x1b[1m{TOKEN[6:]}\n{NOISE}"
    )
    assert TOKEN[6:] not in kept(result).with_causes["k"].output


@pytest.mark.parametrize("output", [f"error: no disk\n{NOISE}", f"{NOISE}Found 3 errors\n{NOISE}"])
def test_an_output_that_loses_no_cause_is_only_capped(output):
    assert not kept(ToolResult("s", "k", 1, 0.0, "failed", output)).with_causes
