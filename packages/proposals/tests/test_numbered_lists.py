import pytest
from msgspec.structs import replace

from rem_reflect.lessons import Signature
from rem_reflect.proposals import (
    Answer,
    NumberedList,
    Proposal,
    accepts_unseen_words,
    list_answered,
    numbered_list,
)

NEWEST_FIRST = [
    NumberedList("d", "shop", "s2", []),
    NumberedList("c", "shop", "", []),
    NumberedList("b", "blog", "s1", []),
    NumberedList("a", "shop", "s1", []),
]


@pytest.mark.parametrize(
    ("project", "session", "name", "expected"),
    [
        ("shop", "", "", "d"),
        ("shop", "s1", "", "b"),
        ("shop", "s3", "", "c"),
        ("blog", "s1", "a", "a"),
        ("shop", "s1", "c", "c"),
        ("shop", "s1", "d", None),
        ("blog", "s3", "", None),
        ("wiki", "", "", None),
    ],
)
def test_which_list_an_answer_refers_to(project, session, name, expected):
    found = list_answered(NEWEST_FIRST, project, session, name)
    assert found.map(lambda each: each.name).value_or(None) == expected


def test_only_a_plain_yes_needs_the_words_that_were_shown():
    lesson = Proposal(
        id="L-1", source="model", project="p", trigger="t", advice="a", signature=Signature("k"), created_at=1
    )
    shown, reworded = numbered_list([lesson], "p", ""), replace(lesson, advice="b")
    assert accepts_unseen_words(shown, Answer(1, "accept"), reworded)
    assert not accepts_unseen_words(shown, Answer(1, "accept"), lesson)
    assert not accepts_unseen_words(shown, Answer(1, "accept", "my words"), reworded)
    assert not accepts_unseen_words(shown, Answer(1, "reject"), reworded)
