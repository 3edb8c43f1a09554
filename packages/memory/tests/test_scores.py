from rem_reflect import memory


def entry(key, said_at=0.0, **fields):
    return memory.Entry(id=key, fact=key, project="shop", text=key, said_at=said_at, author="owner", **fields)


def order(scores, *entries, most=9):
    return [each.id for each in memory.best({each.id: each for each in entries}, scores, most)]


def test_a_retired_memory_ranks_below_a_current_one_that_matches_a_little_less():
    retired = entry("old", said_at=9.0, successor="new")
    assert order({"old": 1.2, "new": 1.0}, retired, entry("new")) == ["new", "old"]
    assert order({"old": 3.0, "new": 1.0}, retired, entry("new")) == ["old", "new"]


def test_equal_matches_are_ordered_by_importance_then_age_and_cut_at_the_limit():
    entries = entry("older", 1.0), entry("newer", 2.0), entry("major", importance=0.9)
    assert order({"older": 1, "newer": 1, "major": 1}, *entries, most=2) == ["major", "newer"]


def test_a_rare_term_and_a_short_text_score_higher():
    terms = {"rare": ["elm"], "common": ["port"], "long": ["port", "a", "b"], "other": ["a"]}
    scores = memory.keyword_scores(terms, {"elm": 1, "port": 40}, 100)
    assert scores["rare"] > scores["common"] > scores["long"] > scores["other"] == 0


def test_a_close_meaning_beats_a_weak_keyword_and_an_unrelated_text_is_left_out():
    scores = memory.fused({"word": 0.1}, {"word": 0.1, "meaning": 0.8, "unrelated": 0.2})
    assert sorted(scores, key=scores.get) == ["word", "meaning"]
