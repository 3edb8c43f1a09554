import json

import pytest

from rem_reflect.recall import Lesson, evidence_phrases, fitting, frequent_words, prompt_terms

TRIGGER, ADVICE = "replying", "Name the commit that settles each of the PR comments."
QUOTES = ["answer the PR comments with the commit", "bot comments again, name it", "see the bot comments"]


def fits(prompt, trigger=TRIGGER, advice=ADVICE, frequent=None, phrases=(), **known):
    lesson = Lesson("L", trigger, advice, json.dumps(known))
    return bool(fitting([lesson], prompt_terms(prompt), frequent, {"L": phrases}))


def test_a_phrase_is_said_twice_and_shares_a_word_with_the_lesson():
    phrases = evidence_phrases(f"{TRIGGER} {ADVICE}", [*QUOTES, "good morning", "good morning to you"])
    assert phrases == ["bot comment", "comment pr"]


def test_a_repeated_quote_and_the_parts_of_a_name_make_no_phrase():
    assert evidence_phrases("Pin package.json", ["pin harder", "pin harder", "see package.json"]) == []


@pytest.mark.parametrize(
    ("prompt", "expected"),
    [
        ("a few more PR comments", True),
        ("go through the PR review comments with me", True),
        ("any comments from the bot?", True),
        ("the PR renames the header, so drop stale comments", False),
        ("comment out the header", False),
    ],
)
def test_a_phrase_of_the_evidence_brings_its_lesson(prompt, expected):
    assert not fits(prompt)
    assert fits(prompt, phrases=evidence_phrases(f"{TRIGGER} {ADVICE}", QUOTES)) == expected


def test_phrases_are_found_in_another_language():
    advice = "Сначала предупреди дежурного."
    phrases = evidence_phrases(advice, ["ночная выкладка, предупреди", "выкладка: предупреди всех"])
    assert fits("завтра выкладка, предупреди команду о сроках", "работа", advice, phrases=phrases)


def test_a_word_that_the_owner_uses_everywhere_brings_no_lesson():
    frequent = frequent_words([f"ledger item {n}" for n in range(10)] + ["coupon"] * 10)
    assert set(frequent) == {"ledger", "item"}
    assert fits("why is the ledger slow", "editing the ledger")
    assert not fits("why is the ledger slow", "editing the ledger", frequent=frequent)


def test_a_cue_of_one_word_needs_a_prompt_of_few():
    assert fits("ask bugbot", cues=["bugbot"])
    assert not fits("the header that bugbot liked is too wide on small phones", cues=["bugbot"])


def test_a_name_in_the_advice_counts_once():
    assert not fits("what is in config.yaml today", advice="Keep config.yaml sorted.")
