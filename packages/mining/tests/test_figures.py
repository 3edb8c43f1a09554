import pytest
from hypothesis import given
from hypothesis import strategies as st

from rem_reflect import mining
from rem_reflect.mining import Calls, SourceYield

MEMORY = "/h/.claude/projects/p/memory/a.md"
counts = st.integers(0, 9)
calls = st.builds(Calls, st.just("codex"), counts, st.booleans(), st.integers(1, 9), counts, counts, counts)


@given(st.lists(st.tuples(st.tuples(st.sampled_from("abc")), calls)))
def test_a_tally_counts_every_call_once_in_any_order(keyed):
    figures = mining.tally(keyed)
    assert sum(f.calls + f.subagent_calls for f in figures.values()) == sum(c.calls for _, c in keyed)
    assert list(figures.items()) == list(mining.tally(reversed(keyed)).items())


@pytest.mark.parametrize(
    ("message", "hook"),
    [
        ("[bash ~/hooks/guard.sh]: no", "guard.sh"),
        ('[A=1 uv run "$DIR"/my.py --strict]: no [really]: no', "my.py"),
        ("[/bin/check 'git push']: no", "check"),
        ("[push-guard] BLOCKED", "push-guard"),
        ("Not allowed [here]", None),
        ("[]: no", None),
    ],
)
def test_a_block_names_its_hook(message, hook):
    assert mining.blocking_hook(message) == hook


@pytest.mark.parametrize(
    ("kind", "target", "arguments", "found"),
    [
        ("read", "src/memory/notes.md", "", [("file", "/r/src/memory/notes.md")]),
        ("edit", MEMORY, "", [("memory", MEMORY)]),
        ("shell", f'cat "$HOME"{MEMORY[2:]} README.md >>~{MEMORY[2:]};ls', "", [("memory", MEMORY)]),
        ("fetch", "https://example.com", "", [("url", "https://example.com")]),
        ("mcp", "", '{"uri": "db://x"}', [("mcp_resource", "db://x")]),
        ("mcp", "", '{"uri": "cut', []),
    ],
)
def test_references(kind, target, arguments, found):
    assert mining.references(kind, target, arguments, "/r", "/h") == found


def test_drift_is_judged_on_the_newest_sources_that_are_long_enough():
    good, empty = SourceYield("pi", "good", 9000, 5, 4000), SourceYield("pi", "empty", 40, 0, 1)
    unread, short = SourceYield("pi", "unread", 40, 20, 15), SourceYield("pi", "short", 3, 3, 0)
    assert mining.drift([short] * 20 + [empty] + [good] * 9 + [unread] * 50) == []
    assert mining.drift([empty, unread, unread] + [good] * 50) == [mining.Drift("pi", 10, 2, 1, "empty")]
