import json

from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from rem_reflect import recall
from rem_reflect.memory import SLOTS, Slot, SlotEdit, Work, edited, kept_current, reverted, visible

texts = st.lists(st.text("abc 项<", min_size=1, max_size=400), max_size=8).map("\n".join)


def after(slots, planning=(), prompts=(), files=()):
    work = Work("today", prompts, [(tool, json.dumps(given)) for tool, given in planning], files, 1, 0)
    return slots | {each.name: each for each in kept_current(slots, work)}


def test_hooks_know_the_same_slots_in_the_same_order():
    assert tuple(SLOTS) == recall.SLOT_ORDER


@given(texts, st.lists(st.text("xyz/", min_size=1, max_size=300), max_size=40))
def test_upkeep_keeps_what_was_written_and_stays_inside_the_cap(written, names):
    slots = {name: replace(slot, written=written[: slot.cap]) for name, slot in visible([], "p").items()}
    work = {"planning": [("TodoWrite", {"items": [(name, "pending") for name in names]})], "files": names}
    for name, slot in after(slots, **work).items():
        assert slot.written == slots[name].written
        assert len(slot.content) <= slot.cap


def test_finished_to_dos_leave_in_each_agents_form():
    created = [("TaskCreate", {"subject": name}) for name in ("one", "two")]
    slots = after(
        visible([], "p"), [*created, ("TaskUpdate", {"taskId": "1", "status": "completed"})], ["TODO: three"]
    )
    assert slots["pending_items"].content == "- three\n- two"
    plans = [[("Two", "completed"), ("four", "pending")], [("five", "in_progress")]]
    assert (
        after(slots, [("update_plan", {"items": p}) for p in plans])["pending_items"].content
        == "- three\n- five"
    )


@given(texts, texts)
def test_an_edit_fits_or_fails_and_can_be_taken_back(written, text):
    slot = Slot("", "guidance", written[:1400], "- automatic")
    if new := edited(slot, SlotEdit("append", text)).value_or(None):
        assert len(new.content) <= slot.cap
        assert reverted(new, slot.written, new.written).written == slot.written


@given(st.dictionaries(st.sampled_from(list(SLOTS)), texts), st.integers(0, 5000), st.booleans())
def test_the_three_sections_stay_inside_the_budget(slots, budget, in_bytes):
    size = (lambda text: len(text.encode())) if in_bytes else len
    lessons = [recall.Lesson(f"L-{n}", "working", "Do 项目 well.") for n in range(200)]
    memories = [recall.Memory(str(n), "A fact. More.", "state") for n in range(5)]
    block = recall.within(
        budget,
        size,
        lambda room: recall.pinned(slots, room, size),
        lambda room: recall.index(lessons, "read", room, size),
        lambda room: recall.remembered(memories, room, size),
    )
    assert size(block.text) <= budget
    assert budget < 1500 or {"L-0", "0"} <= set(block.ids)
