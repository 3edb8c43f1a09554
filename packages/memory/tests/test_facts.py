import pytest

from rem_reflect import memory
from rem_reflect.quotes import Record


def entry(key, text, **fields):
    return memory.Entry(id=key, fact=key, project="shop", text=text, said_at=0.0, author="owner", **fields)


OLD, NEW = entry("a", "Port 1.", subject="staging", proposal="M-1"), entry("b", "Port 2.")


def test_texts_are_the_same_whatever_their_case_spacing_and_full_stop():
    assert (
        memory.plain(" Staging  is\nSLOW.")
        == memory.plain("staging is slow")
        != memory.plain("staging is slow?")
    )


def test_a_correction_has_new_words_and_keeps_its_subject_and_history():
    successor = memory.corrected(OLD, NEW, []).unwrap()
    assert (successor.id, successor.text, successor.proposal) == ("b", "Port 2.", None)
    assert (successor.fact, successor.subject) == ("a", "staging")


@pytest.mark.parametrize(
    ("old", "same_text", "start"),
    [
        (entry("a", "Port 1.", successor="c"), [], "already-superseded"),
        (entry("a", "Port 1.", standing="waiting"), [], "invalid-input"),
        (entry("a", "Port 1.", category="task"), [], "invalid-input"),
        (entry("a", "Port 2."), [], "unchanged"),
        (OLD, [entry("c", "Port 2.")], "duplicate: the current"),
        (OLD, [entry("c", "Port 2.", successor="a")], "duplicate: the retired"),
    ],
)
def test_a_correction_is_refused(old, same_text, start):
    assert memory.corrected(old, NEW, same_text).failure().line.startswith(start)


def test_capture_is_shown_each_prompt_with_its_last_reply_and_no_tool_output():
    kinds = ["reply", "prompt", "reply", "result", "reply", "script", "prompt"]
    turns, cut_at = memory.window(Record(kind, line, None, "text") for line, kind in enumerate(kinds, 1))
    assert [(turn.line, turn.speaker) for turn in turns] == [(2, "owner"), (5, "agent"), (7, "owner")]
    assert cut_at is None


def test_a_long_session_is_cut_before_a_prompt():
    turns, cut_at = memory.window(Record("prompt", line, None, "x" * 3000) for line in range(10, 300, 10))
    assert (turns[-1].line, cut_at) == (140, 149)
