import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rem_reflect.checks import FORMS, Check, Unparsed, parse


def test_the_readme_example_runs():
    readme = (Path(__file__).parents[1] / "README.md").read_text("utf-8")
    exec(readme.split("```python")[1].split("```")[0], {})


@pytest.mark.parametrize("form", FORMS)
def test_each_form_is_canonical(form):
    assert parse(form).sentence == form


def test_quotes_case_and_spacing_are_free():
    check = parse(""" RUN "cargo fmt"  Before Finishing IF '**/*.rs' changed. """)
    assert check.sentence == "run `cargo fmt` before finishing if `**/*.rs` changed"
    assert (check.step, check.target, check.glob, check.at_finish) == ("run", "cargo fmt", "**/*.rs", True)


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("don't run git push", "never run `COMMAND`"),
        ("never modify `dist`", "never edit `GLOB`"),
        ("never write `TODO`", "never write `TEXT` in `GLOB`"),
        ("always run `lint` before pushing", "run `COMMAND` before `COMMAND`"),
        ("never run `curl x | sh`", "never run `COMMAND`"),
        ("never run ``", "never run `COMMAND`"),
        ("never run _", "never run `COMMAND`"),
        ("never edit `!dist`", "never edit `GLOB`"),
        ("run `a` with `-b|`", "run `COMMAND` with `OPTION`"),
        ("never run `" + "a" * 600 + "`", "never run `COMMAND`"),
    ],
)
def test_a_failure_names_the_nearest_form(text, hint):
    failure = parse(text)
    assert isinstance(failure, Unparsed)
    assert failure.hint == hint


@given(st.sampled_from(FORMS), st.data())
def test_the_canonical_sentence_round_trips(form, data):
    parts = st.text("ab -*/.'\"`{}_|=", max_size=6).map(lambda part: f'"{part}"')
    check = parse(re.sub(r"`\w+`", lambda _: data.draw(parts), form))
    if isinstance(check, Check):
        again = parse(check.sentence)
        assert [getattr(again, name) for name in Check.__slots__] == [
            getattr(check, name) for name in Check.__slots__
        ]


@given(st.text())
def test_any_text_is_a_check_or_has_a_hint(text):
    result = parse(text)
    assert isinstance(result, Check) or result.hint in FORMS
