from hypothesis import given
from hypothesis import strategies as st

from rem_reflect.quotes import valid_text, visible_text


def test_a_nul_is_dropped_and_a_lone_surrogate_is_replaced():
    assert valid_text("a\0b\udc80 项目") == "ab\ufffd 项目"


@given(st.text(st.characters(exclude_categories=())))
def test_valid_text_can_always_be_encoded(text):
    assert b"\0" not in valid_text(text).encode()


def test_colour_codes_and_hidden_marks_are_removed_but_line_breaks_stay():
    assert visible_text("\x1b[31mred\x1b[0m\u202e\u200b\n\tnext\U000e0041") == "red\n\tnext"
