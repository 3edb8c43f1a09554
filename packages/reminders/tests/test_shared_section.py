"""The section of AGENTS.md that a team shares."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rem_reflect.reminders import shared_entries, shared_entry, why_not_shareable, with_shared_entries

BEGIN, END = "<!-- rem-reflect:begin -->\n", "<!-- rem-reflect:end -->\n"
ONE = "- Use tabs. <!-- L-1 -->\n"
LINES = st.sampled_from(["# Notes", "", "- a bullet", "  indented", "日本語", f"```\n{BEGIN}```"])
FILES = st.builds(
    lambda lines, end, encoding: "\n".join(["# Top", *lines]).replace("\n", end).encode(encoding),
    st.lists(LINES, max_size=6),
    st.sampled_from(["\n", "\r\n"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
ENTRIES = st.dictionaries(
    st.sampled_from(["L-1", "L-2", "L-3"]), st.text("aé `#\n", max_size=9), min_size=1
).map(lambda texts: {key: shared_entry(key, f"Do {text}", ["never run `x`"]) for key, text in texts.items()})


@given(FILES, ENTRIES)
def test_entries_read_back_repeat_without_change_and_leave_without_trace(content, entries):
    written = with_shared_entries(content, entries).unwrap()
    assert written.startswith(content)
    assert shared_entries(written).unwrap() == entries
    assert with_shared_entries(written, entries).unwrap() == written
    assert with_shared_entries(written, dict.fromkeys(entries)).unwrap() == content


@given(FILES, ENTRIES, ENTRIES)
def test_a_second_change_keeps_other_entries_and_is_undone_to_the_byte(content, first, second):
    before = with_shared_entries(content, first).unwrap()
    after = with_shared_entries(before, second).unwrap()
    assert shared_entries(after).unwrap() == first | second
    assert with_shared_entries(after, {key: first.get(key) for key in second}).unwrap() == before


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (BEGIN + ONE, "needs one"),
        (END + BEGIN, "needs one"),
        (BEGIN + ONE + ONE + END, "second time on line 3"),
        (f"{BEGIN}<<<<<<< HEAD\n{ONE}=======\n>>>>>>> main\n{END}", "line 2 has a merge conflict"),
        ("```\ncode\n", "never closed"),
    ],
)
def test_a_damaged_file_is_refused(text, reason):
    assert reason in with_shared_entries(text.encode(), {"L-2": shared_entry("L-2", "Go.")}).failure().reason


@pytest.mark.parametrize("text", ["/home/me/x", r"C:\Users\me", "~/code", "me@corp.io", "ask @me", "by Octo"])
def test_personal_text_is_found(text):
    assert why_not_shareable(text, ["octo"])


@pytest.mark.parametrize(
    "text", ["src/home/a.ts", "~/.cache", "git@host.io:a", "`@cache`", "@a/b", "octopus"]
)
def test_ordinary_text_may_be_shared(text):
    assert why_not_shareable(text, ["octo"]) is None
