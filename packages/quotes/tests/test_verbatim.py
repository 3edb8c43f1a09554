from hypothesis import given
from hypothesis import strategies as st

from rem_reflect.quotes import CUT, ends, is_verbatim, shorten


def test_an_exact_passage_is_verbatim():
    assert is_verbatim("use pnpm", "No, use pnpm here.")


def test_a_paraphrase_another_case_or_nothing_is_not():
    assert not any(is_verbatim(quote, "No, use pnpm here.") for quote in ("prefer pnpm", "Use pnpm", "", " "))


def test_a_quote_across_a_cut_was_never_said():
    kept = shorten("a" * 50 + "b" * 50, 20)
    assert not is_verbatim(kept, kept)


def test_shortening_keeps_both_ends():
    kept = shorten("start " + "x" * 500 + " end", 40)
    assert kept.startswith("start")
    assert kept.endswith("end")


@given(st.text(), st.integers(10, 60))
def test_what_is_kept_fits_and_is_verbatim(text, limit):
    kept = shorten(text, limit)
    assert len(kept) <= limit
    assert all(part in text for part in kept.split(CUT))
    assert shorten(kept, limit) == kept


def test_ends_cuts_only_the_middle_of_a_huge_text():
    assert ends("a" * 100_000) == "a" * 100_000
    cut = ends("start" + "x" * 2_000_000 + "end")
    assert (cut[:5], cut[-3:], len(cut)) == ("start", "end", 1 << 20)
