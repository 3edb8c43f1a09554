from functools import partial

from rem_reflect.recall import Lesson, Memory, opening_block, reply_to_prompt

LESSONS = [Lesson(f"L-{n}", "working", "word " * size) for n, size in enumerate([60, 60, 60, 60, 15])]
MEMORIES = [Memory(f"M-{n}", "word " * size, "fact") for n, size in enumerate([30, 30, 4])]


def search(known):
    return (
        [each for each in LESSONS[-1:] if each.id not in known],
        [each for each in MEMORIES[-1:] if each.id not in known],
    )


def test_nothing_is_told_twice_when_the_opening_block_shrinks_for_a_match():
    make_opening = partial(opening_block, {}, LESSONS, MEMORIES, "show")
    for budget in range(900, 2200, 5):
        text, logged = reply_to_prompt([], make_opening, search, budget)
        assert text.count("L-4") <= 1
        assert text.count("M-2") <= 1
        assert set(logged.get("prompt", ())).isdisjoint(logged["session-start"])
        assert len(text) <= budget
