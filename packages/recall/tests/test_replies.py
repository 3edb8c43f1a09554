from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rem_reflect import recall
from rem_reflect.recall import Block, Delivery, Lesson, Memory, Request

LESSONS = [Lesson(f"L-{n}", "testing", f"Advice {n}. " + "x" * 60) for n in range(40)]
MEMORY = Memory("0" * 36, "The shop is in Oslo. It opened in May.", "fact")


def logged(moment, *ids, at=1.0):
    return Delivery("codex", "s", moment, at, ids)


def opening(lessons):
    return partial(recall.opening_block, {}, lessons, [], "read it")


def finds(lessons=(), memories=()):
    return lambda known: ([each for each in lessons if each.id not in known], memories)


@pytest.mark.parametrize(
    ("source", "log", "is_given"),
    [
        ("resume", [logged("session-start", "L-0", "L-1")], False),
        ("resume", [logged("session-start", "L-0")], True),
        ("resume", [logged("session-start", "L-0"), logged("withheld", "L-1")], True),
        ("compact", [logged("session-start", "L-0", "L-1")], True),
    ],
)
def test_only_a_resumed_session_that_has_everything_is_not_told_again(source, log, is_given):
    block = opening(LESSONS[:2])(4000)
    expected = (block.text, {"session-start": ("L-0", "L-1")}) if is_given else ("", {})
    assert recall.reply_at_start(block, source, log) == expected


def test_a_prompt_opens_a_session_once_unless_the_agent_forgets():
    opened, may_open = [logged("session-start")], Request(may_open=True)
    assert recall.needs_opening("pi", may_open, [])
    assert not recall.needs_opening("pi", may_open, opened)
    assert not recall.needs_opening("codex", Request(), [])
    assert recall.needs_opening("openclaw", Request(), opened)


def test_a_prompt_gets_only_what_the_session_lacks():
    text, to_log = recall.reply_to_prompt([logged("prompt", "L-0")], None, finds(LESSONS[:2], [MEMORY]), 4000)
    assert to_log == {"prompt": ("L-1", MEMORY.id)}
    assert "Advice 1." in text
    assert "Advice 0." not in text


def test_a_chosen_lesson_is_not_said_twice_in_one_reply():
    text, to_log = recall.reply_to_prompt([], opening(LESSONS[:1]), lambda known: (LESSONS[:1], []), 4000)
    assert text.count("Advice 0.") == 1
    assert to_log == {"session-start": ("L-0",)}


def test_an_opening_that_is_said_again_is_logged_only_if_it_has_something_new():
    log = [logged("session-start", "L-0")]
    text, to_log = recall.reply_to_prompt(log, opening(LESSONS[:1]), finds(), 4000)
    assert "Advice 0." in text
    assert to_log == {}
    assert recall.reply_to_prompt(log, opening(LESSONS[:2]), finds(), 4000)[1] == {
        "session-start": ("L-0", "L-1")
    }


def test_the_opening_makes_room_for_matches_up_to_a_third_of_the_budget():
    text, to_log = recall.reply_to_prompt([], opening(LESSONS), finds(LESSONS[20:]), 1500)
    assert to_log["prompt"][0] == "L-20"
    assert len(text[text.rindex("<rem-reflect>") :]) <= 500
    assert 0 < len(to_log["session-start"]) < len(opening(LESSONS)(1500).ids)


@given(st.integers(0, 5000), st.text(max_size=3000))
def test_a_reply_never_exceeds_the_budget(budget, slot):
    make = partial(recall.opening_block, {"guidance": slot}, LESSONS[:30], [MEMORY], "read it")
    assert len(recall.reply_to_prompt([], make, finds(LESSONS[30:]), budget)[0]) <= budget


def test_memories_are_not_searched_for_a_short_prompt_or_past_the_limit():
    prompt, memories = "where is the shop?", [f"{n:036}" for n in range(50)]
    assert recall.wants_memories(prompt, memories[:49] + [each.id for each in LESSONS])
    assert not recall.wants_memories(prompt, memories)
    assert not recall.wants_memories("   yes          ", [])


def test_lessons_cannot_crowd_out_slots_or_memories():
    block = recall.opening_block({"guidance": "Be brief."}, LESSONS, [MEMORY], "read it", 1500)
    assert (block.ids[0], block.ids[-1]) == ("slot:guidance", MEMORY.id)
    assert "L-39" in block.dropped


def test_room_that_lessons_leave_goes_to_slots():
    slots = partial(recall.pinned, {"guidance": "x" * 700})
    block = recall.within(1000, len, slots, lambda room: Block(), lambda room: Block())
    assert (block.ids, block.dropped) == (("slot:guidance",), ())


def test_a_long_slot_is_cut_and_keeps_its_place():
    block = recall.pinned({"persona": "Dry.", "guidance": "x" * 900}, 500)
    assert block.ids[0] == "slot:guidance"
    assert "x…" in block.text
    assert "Not shown in full: guidance" in block.text


def test_a_lesson_is_crowded_out_only_if_no_project_shows_it():
    blocks = [Block("a", ("L-1",), ("L-2", "L-3")), Block("b", ("L-2",), ("L-3",))]
    assert recall.always_dropped(blocks) == ["L-3"]
    assert recall.joined(*blocks, Block()) == Block("a\nb", ("L-1", "L-2"), ("L-2", "L-3", "L-3"))


def test_a_memory_is_listed_by_its_first_sentence():
    assert recall.first_sentence("Use a lock, e.g. flock.\nThen write.") == "Use a lock, e.g. flock."
    assert recall.first_sentence("x" * 300) == "x" * 199 + "…"
    text = recall.remembered([MEMORY, Memory("t", "Renew the key", "task")], 4000).text
    assert f"- The shop is in Oslo. [id:{MEMORY.id}]\n- To do: Renew the key [id:t]" in text


def test_a_trial_withholds_only_its_own_lesson():
    session = next(f"s{n}" for n in range(99) if recall.is_withheld("L-0", f"s{n}"))
    assert recall.offered([LESSONS[0]._replace(trial=True)], session) == []
    assert recall.offered(LESSONS[:1], session) == LESSONS[:1]
    log = [logged("withheld", "L-0"), logged("prompt", "L-1")]
    assert (recall.shown(log), recall.has_opened(log)) == ({"L-1"}, False)


def test_reminders_and_guards_name_their_lesson():
    lesson = Lesson("L-1", "testing", "Use pnpm.")
    assert "this error:\n- L-1 · When testing: Use pnpm." in recall.reminder([lesson], "error", 4000).text
    assert recall.guard_reason(lesson).endswith("guard L-1 stopped this command. Use pnpm.")
    assert recall.evidence_command("pi", "", "/my shop").endswith(
        "--session unknown --agent pi --cwd '/my shop'"
    )


def test_offers_are_asked_for_by_calls_or_else_by_turns():
    log = [logged("stop", at=1.0), logged("ask", at=2.0), logged("stop", at=3.0)]
    assert (recall.last_asked(log), recall.last_asked([])) == (2.0, 0.0)
    assert [recall.is_time_to_ask(log, calls, 10, 1) for calls in (9, 10)] == [False, True]
    assert [recall.is_time_to_ask(log, None, 10, stops) for stops in (2, 3)] == [True, False]


def test_the_queue_is_shown_only_where_someone_can_answer():
    assert recall.waiting(0, 0, "render", interactive=True) == ""
    assert recall.waiting(2, 1, "render", interactive=True).endswith("show them: render")
    assert "unasked" in recall.waiting(2, 1, "render", interactive=False)
    assert "queue render --session s" in recall.request_for_offers("", "--session s", interactive=True)
    assert "queue render" not in recall.request_for_offers("", "--session s", interactive=False)
