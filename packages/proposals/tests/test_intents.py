import pytest
from hypothesis import given
from hypothesis import strategies as st

from rem_reflect.proposals import Decision, IntendedWrite, Intent, rolled_back, was_saved

CONTENT = st.none() | st.binary(max_size=20)


@given(CONTENT, CONTENT)
def test_an_untouched_file_gets_its_bytes_back_whether_or_not_it_was_written(before, after):
    write = IntendedWrite("f", before, after)
    assert rolled_back(write, after) == rolled_back(write, before) == before


@pytest.mark.parametrize(
    ("before", "after", "now", "wanted"),
    [
        (b"a\nold\n", b"a\nnew\n", b"a\nnew\nmine\n", b"a\nold\nmine\n"),
        (b"a\nold\n", b"a\nnew\n", b"A\nnew\n", b"A\nold\n"),
        (b"a\n", b"a\nnew\n", b"a\nmine\nnew\n", b"a\nmine\n"),
        (b"a\nold\nb\n", b"a\nb\n", b"a\nb\nmine\n", b"a\nold\nb\nmine\n"),
        (b"a", b"a\r\nnew\r\n", b"a\r\nnew\r\nmine\r\n", b"a\r\nmine\r\n"),
    ],
)
def test_an_edit_elsewhere_in_the_file_is_kept(before, after, now, wanted):
    assert rolled_back(IntendedWrite("f", before, after), now) == wanted


@pytest.mark.parametrize(
    ("before", "after", "now"),
    [
        (b"old\n", b"new\n", b"new, reworded\n"),
        (b"old\n", b"new\n", b"old\nmine\n"),
        (b"old\n", b"new\n", None),
        (b"a\nold\nb\n", b"a\nb\n", b"a\nb\nold\n"),
        (None, b"new\n", b"new\nmine\n"),
        (b"old\n", None, b"mine\n"),
    ],
)
def test_an_edit_in_the_way_leaves_the_file_alone(before, after, now):
    assert rolled_back(IntendedWrite("f", before, after), now) == now


def test_only_the_intents_own_verdict_counts_as_saved():
    first, second = (Decision("p", "accept", at, "terminal", None, None) for at in (5.0, 6.0))
    intent = Intent("p", 5.0, earlier_verdicts=1)
    assert was_saved(intent, [first, first])
    assert not was_saved(intent, [first])
    assert not was_saved(intent, [first, second])
