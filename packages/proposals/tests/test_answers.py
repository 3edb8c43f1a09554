import pytest
from hypothesis import given
from hypothesis import strategies as st

from rem_reflect.proposals import read_answers


def read(text, shown=5):
    answers = read_answers(text, shown).value_or(None)
    return answers and [(each.number, each.text or each.verdict) for each in answers]


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("1 y, 2 n, 3 edit: a, b", [(1, "accept"), (2, "reject"), (3, "a, b")]),
        ("3 edit: wait 5, 2 nights, then go, 1 Y.", [(3, "wait 5, 2 nights, then go"), (1, "accept")]),
        ('1 edit: "say, 2 n", 2 later', [(1, "say, 2 n"), (2, "tbd")]),
        ("1-2 yes; 3 skip\r\nrest no", [(1, "accept"), (2, "accept"), (4, "reject"), (5, "reject")]),
        ("1y 2n", [(1, "accept"), (2, "reject")]),
        ("1, 3 y，2 edit：用 pnpm", [(1, "accept"), (3, "accept"), (2, "用 pnpm")]),
    ],
)
def test_what_people_type(text, meaning):
    assert read(text) == meaning


@pytest.mark.parametrize(
    "text", ["", "y", "6 y", "0 n", "1 y, 1 n", "1 maybe", "3-1 y", "1 edit:", "1-2 edit: x"]
)
def test_a_doubtful_answer_decides_nothing(text):
    assert read(text) is None


@given(
    st.dictionaries(
        st.integers(1, 5), st.sampled_from(["y", "n"]) | st.text("abc ,é项", min_size=1), min_size=1
    )
)
def test_an_answer_reads_back(given):
    given = {n: word if word in "yn" else f"x{word}x" for n, word in given.items()}
    text = ", ".join(f"{n} {word}" if word in "yn" else f"{n} edit: {word}" for n, word in given.items())
    assert read(text) == [(n, {"y": "accept", "n": "reject"}.get(word, word)) for n, word in given.items()]


@given(st.text() | st.lists(st.sampled_from([*'12 ,-\n"yn٣', "edit:", "all", "rest"])).map("".join))
def test_any_text_is_read_or_refused(text):
    numbers = [number for number, _ in read(text) or []]
    assert len(set(numbers)) == len(numbers)
    assert set(numbers) <= {1, 2, 3, 4, 5}
