import json

import pytest

from rem_reflect.oneshots import chat_answer

ENGLISH = "Open each pull request as a draft, please. " * 1000
KOREAN = "풀 리퀘스트는 항상 초안으로 열어 주세요. " * 1000
RUSSIAN = "Пожалуйста, всегда открывайте черновик. " * 1000


def answer(sent, read, finish="stop", text="{}"):
    choice = {"message": {"content": text}, "finish_reason": finish}
    return chat_answer(200, json.dumps({"choices": [choice], "usage": {"prompt_tokens": read}}), sent)


@pytest.mark.parametrize(("sent", "read"), [(ENGLISH, 2050), (ENGLISH, 4096), (KOREAN, 4096)])
def test_a_prompt_that_was_cut_gives_no_reply_and_names_the_setting(sent, read):
    outage = answer(sent, read).failure()
    assert f"only {read:,} tokens" in outage.reason
    assert "OLLAMA_CONTEXT_LENGTH" in outage.reason


@pytest.mark.parametrize(
    ("sent", "read"),
    [
        (ENGLISH, 9000),
        (KOREAN, 12_000),
        (RUSSIAN, 8000),
        (ENGLISH + " " * 90_000, 9800),
        (ENGLISH, 0),
        (ENGLISH, None),
    ],
    ids=["English", "Korean", "Russian", "padding", "placeholder", "no count"],
)
def test_a_whole_prompt_is_not_taken_for_a_cut_one(sent, read):
    assert answer(sent, read).unwrap().text == "{}"


@pytest.mark.parametrize("text", ['{"lessons": [', ""])
def test_a_reply_that_ran_out_of_room_is_an_outage_that_keeps_its_start(text):
    outage = answer(ENGLISH, 9000, "length", text).failure()
    assert "OLLAMA_CONTEXT_LENGTH" in outage.reason
    assert getattr(outage, "start", "") == text


def test_the_start_of_a_reply_to_a_cut_prompt_is_not_kept():
    assert not hasattr(answer(ENGLISH, 2050, "length").failure(), "start")
