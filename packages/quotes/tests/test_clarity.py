from rem_reflect.quotes import clearest_first


def test_an_odd_error_comes_after_the_usual_one():
    errors = [
        "error: values differ",
        "error: missing module core in cart",
        "error: missing module core in shop",
    ]
    assert clearest_first([("tool", each) for each in errors], "Build first.") == [1, 2, 0]


def test_the_owner_comes_first_and_best_in_the_words_of_the_lesson():
    quotes = [("tool", "refused"), ("owner", "yes, do that"), ("owner", "make it a draft"), ("tool", "")]
    assert clearest_first(quotes, "Open a draft.") == [2, 1, 0, 3]
