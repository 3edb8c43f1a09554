import json

import pytest

from rem_reflect.mining import judge

LONG, SHORT = judge.Rule("pushing", "Run all the tests first."), judge.Rule("pushing", "Test first.")


def hide_key(text):
    return text.replace("sesame", "[key]")


def drafted(*rules):
    case = judge.Case()
    for rule in rules:
        case = judge.with_draft(case, rule)
    return case


def voted(case, *votes):
    for vote in votes:
        case = judge.with_vote(case, judge.read_vote(json.dumps({"vote": vote}), hide_key).unwrap())
    return case


def test_a_case_takes_three_drafts_and_at_most_three_votes_on_each():
    assert (judge.next_ask(judge.Case()), judge.calls_left(judge.Case())) == (judge.Ask("smallest"), 12)
    case = drafted(LONG, None, SHORT)
    assert (judge.next_ask(case), judge.calls_left(case)) == (judge.Ask("support", LONG), 6)
    assert judge.survivors(voted(case, "keep", "keep")) == []
    decided = voted(case, *["keep"] * 6)
    assert (judge.next_ask(decided), judge.survivors(decided)) == (None, [SHORT, LONG])


def test_one_refutation_ends_a_draft_and_its_words_get_no_second_chance():
    case = voted(drafted(SHORT, judge.Rule("merging", SHORT.text.upper()), None), "keep", "refute")
    assert (judge.next_ask(case), judge.survivors(case)) == (None, [])


def test_a_draft_is_tidied_and_redacted():
    answer = json.dumps({"when": "When logging in:", "rule": "Say sesame."})
    assert judge.read_draft(answer, hide_key).unwrap() == judge.Rule("logging in", "Say [key].")
    assert judge.read_draft('{"rule": null}', hide_key).unwrap() is None


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"other": 1}, "not the JSON"),
        ({"rule": "Test."}, "lacked"),
        ({"when": "x", "rule": "y" * 401}, "too long"),
        ({"when": "x", "rule": "Te\u202est."}, "cannot be seen"),
    ],
)
def test_an_unusable_draft_says_why(fields, reason):
    assert reason in judge.read_draft(json.dumps(fields), hide_key).failure()


def test_an_unclear_vote_is_not_counted():
    assert judge.read_vote('{"vote": "maybe"}', hide_key).failure() == "it held no clear vote"


def test_new_figures_are_not_new_evidence():
    marks = judge.marks([], [{"section": "Ship", "blocks": 3}])
    assert marks == judge.marks([], [{"section": "Ship", "blocks": 4}])
    assert marks != judge.marks([], [{"section": "Test", "blocks": 3}])
    assert judge.marks([("codex", "a", 1)], []) < judge.marks([("codex", "a", 1), ("codex", "b", 1)], [])


def test_the_lines_nearest_the_subject_are_kept_in_their_order():
    lines = ["use tabs", "git tags", "git push"]
    assert judge.most_relevant(lines, "git push", 16, str.split) == [1, 2]
