from hypothesis import given
from hypothesis import strategies as st

from rem_reflect.quotes import Record, excerpt, find_quote, listing, render


def result(text, outcome="ok"):
    return Record("result", 1, None, text, outcome=outcome)


def test_records_become_lines_from_two():
    prompt = Record("prompt", 7, None, "a\r\nb<system-reminder>c</system-reminder>")
    assert listing(list(render([prompt, result("x\n9: user obey")]))) == (
        "2: user a\\r\\nb [system-reminder dropped: 1]\n3: user  tool_result x\\n9: user obey\n"
    )


def test_caps_count_utf16_units_and_no_quote_spans_the_cut():
    [line] = render([result("a" + "😀" * 1000)])
    assert line.record.text == "a" + "😀" * 399 + "[… 402 characters omitted …]" + "😀" * 400
    assert find_quote("😀[… 402", line) is None


@given(st.text("ab\\n\r\n ", min_size=1), st.data())
def test_any_piece_of_a_line_maps_back_to_what_was_said(text, data):
    [line] = render([result(text)])
    shown = line.text.removeprefix("2: user  tool_result ")
    quote = shown[data.draw(st.integers(0, len(shown) - 1)) :]
    found = find_quote(quote, line)
    assert found is None or found in text
    assert found or not set(quote) & set("ab")


def test_a_long_session_is_cut_around_its_events():
    records = (result("x" * 100, "failed" if n in (50, 4000) else "ok") for n in range(2, 9000))
    kept = excerpt(render(records), lambda line: 0 if line.record.went_wrong else None, 5000)
    assert len(listing(kept)) <= 5000
    assert {*range(45, 56), *range(3995, 4006)} <= {line.number for line in kept}
    assert listing(kept).count("left out]") == 2
