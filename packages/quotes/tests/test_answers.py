import pytest

from rem_reflect.quotes import fence, json_in, one_line


@pytest.mark.parametrize(
    "answer",
    [
        '{"vote": "keep"}',
        'Here it is:\n```json\n{\n  "vote": "keep"\n}\n```\nDone.',
        '{"other": 1} {"broken": } {"vote": "keep"}',
        '{"vote": "keep"} As I said: {"vote":"keep"}',
        "{x} " * 500 + '{"vote": "keep"}',
    ],
    ids=["bare", "fenced", "after other objects", "repeated", "after many braces"],
)
def test_the_object_is_found_in_prose(answer):
    assert json_in(answer, "vote") == {"vote": "keep"}


def test_two_different_answers_are_no_answer():
    assert json_in('The log says {"vote": "keep"}, but I answer {"vote": "drop"}', "vote") is None


def test_a_string_may_hold_a_real_line_break():
    assert json_in('{"rule": "one\ntwo"}', "rule") == {"rule": "one\ntwo"}


@pytest.mark.parametrize(
    "answer",
    ["", "keep", '{"vote": ', '{"quoted": {"vote": "keep"}}', '{"vote": ' + "[" * 50_000],
    ids=["empty", "prose", "cut off", "inside another object", "too deep"],
)
def test_anything_else_is_no_answer(answer):
    assert json_in(answer, "vote") is None


@pytest.mark.parametrize("rest", [" " * 100_000, '{"a": 1}' * 300], ids=["too long", "too many objects"])
def test_an_answer_that_cannot_be_searched_to_its_end_is_refused(rest):
    assert json_in('{"vote": "keep"}' + rest, "vote") is None


def test_one_line_gives_storable_text_on_one_line():
    assert [one_line(each) for each in (" a\n b\t", "a\ud800", 3, None)] == ["a b", "a?", "", ""]


def test_a_fence_depends_on_the_text():
    assert fence("a") == fence("a") != fence("b")
