import pytest

from rem_reflect.lessons import draft, own_sentences, own_words
from support.owner_words import session

SAVED = (
    "Look through the failures of build {}. Never touch the source files while you do. Write one line for each "
    "failure, with the name of the test first. Finish with the number of failures and the slowest test of all."
)


def words(*sessions):
    return [[text for prompt in prompts for _, text in prompt.sentences] for prompts in own_words(sessions)]


def test_a_script_states_no_rule():
    said = "Never write into dist/, it is generated."
    assert draft([session(0, said)])
    assert draft(session(number, said, automated=True) for number in range(5)) == []


def test_a_saved_prompt_is_not_the_owners_but_what_is_added_to_it_is():
    runs = [session(number, SAVED.format(99 + number)) for number in range(2)]
    assert words(*runs, session(2, SAVED.format(7) + " Use tabs.")) == [[], [], ["Use tabs."]]
    assert words(session(0, "hello", *[SAVED] * 5)) == [["hello"]]


def test_a_prompt_sent_again_and_a_short_rule_repeated_are_the_owners():
    assert len(words(session(0, SAVED, SAVED, SAVED))[0]) == 4
    assert words(*(session(number, "Use tabs.") for number in range(6))) == [["Use tabs."]] * 6


@pytest.mark.parametrize(
    "text",
    [
        "I get this error:\n[Pasted text]\nAlways pin versions.",
        "[Pasted text #1 +20 lines] Always pin versions.",
        "see the log: [Pasted text #2] Always pin versions.",
    ],
)
def test_the_words_after_a_marked_paste_are_typed(text):
    assert own_sentences(text)[-1] == "Always pin versions."


@pytest.mark.parametrize(
    "review",
    [
        "In `@src/cart.py` around lines 10 - 12, Always guard the total.",
        "Verify each finding against the current code and only fix it if needed.\nAlways guard the total.",
        "Copilot commented on Mar 3\nAlways guard the total.",
        "This is a comment left during a code review.\nPath: cart.py\nAlways guard the total.",
    ],
)
def test_a_pasted_review_is_not_typed_but_the_line_above_it_is(review):
    assert own_sentences(f"Never squash my commits.\n{review}") == ["Never squash my commits."]


def test_a_commands_output_is_not_typed():
    text = 'It broke\\\n$ make ship\\\npacked two files\n🦋  warn Never ship twice\n"count": 1,\nAlways ship from main'
    assert own_sentences(text) == ["It broke", "Always ship from main"]
