from hypothesis import given
from hypothesis import strategies as st

from rem_reflect import recall
from rem_reflect.recall import Lesson, Memory

MEMORIES = [Memory(f"m{number}", "A fact about bees. ", "fact") for number in range(5)]


@given(st.lists(st.integers(1, 300), min_size=1, max_size=12), st.integers(1, 4), st.integers(200, 2000))
def test_pins_that_fit_alone_fit_beside_anything(lengths, count, budget):
    lessons = [Lesson(f"L-{number}", "working", "x" * length) for number, length in enumerate(lengths)]
    pins = {lesson.id for lesson in lessons[-count:]}
    full = recall.opening_block(
        {"guidance": "word " * 400}, lessons, MEMORIES, "read", budget, notice="3 wait.", pins=pins
    )
    assert len(full.text) <= budget
    # One character is for a count of those left out that has two digits.
    if not recall.index(lessons[-count:], "read", budget - 1).dropped:
        assert pins <= set(full.ids)
