import codecs

import msgspec
import pytest
from msgspec.structs import replace

from rem_reflect import exchange, proposals
from rem_reflect.exchange import Item, Link, Page, Pinned, Remembered
from rem_reflect.lessons import Signature
from rem_reflect.memory import SLOTS, Entry, Slot, SlotEdit
from rem_reflect.proposals import Proposal, SlotDetail, with_detail

LESSON = Proposal(
    id="L-1", source="model", project="p", trigger="t", advice="a", signature=Signature("k"), created_at=1
)
SLOT = next(iter(SLOTS))
LOCAL = {
    "staged": {"path": "/elsewhere/SKILL.md", "sha256": "0", "redacted": ""},
    "applied": {"backups": {"/elsewhere/SKILL.md": "copy"}},
    "placed": {"path": "/elsewhere/NOTES.md"},
    "created": ["/elsewhere/new/SKILL.md"],
    "notes": ["Wrote /elsewhere/NOTES.md"],
}


def read_unchecked(record):
    """Reads a record that `write` has not cleaned."""
    return exchange.read(exchange.write([]) + msgspec.json.encode(record)).unwrap()


def memory(key, *successors, **fields):
    return Remembered(
        Entry(id=key, fact=key, project="p", text="t", said_at=1, author="me", **fields), successors
    )


@pytest.mark.parametrize("kind", ["lesson", "memory", "offer", "rule"])
def test_file_paths_are_neither_exported_nor_imported(kind):
    item = Item(replace(LESSON, kind=kind, detail=LOCAL | {"page": "P-1"}))
    assert b"/elsewhere" not in exchange.write([item])
    assert read_unchecked(item).records[0].proposal.detail == {"page": "P-1"}


def test_imported_text_is_redacted_and_capped():
    token = "ghp_" + "a1B2c3D4e5F6" * 3
    item = Item(replace(LESSON, advice=f"Use {token} " + "word " * 900, detail={"unknown": [token]}))
    [read] = read_unchecked(item).records
    assert token not in repr(read)
    assert len(read.proposal.advice) == 2000


@pytest.mark.parametrize(
    ("record", "reason"),
    [
        (Item(replace(LESSON, id="a b")), "an id may hold"),
        (Item(replace(LESSON, advice=" ")), "no advice"),
        (Item(replace(LESSON, created_at=-1)), "time is out of range"),
        (Item(replace(LESSON, kind="skill-edit")), "holds no edit"),
        (Item(replace(LESSON, kind="slot")), "names no slot"),
        (Item(replace(LESSON, detail={"edit": 3})), "$.edit"),
        (memory("m", "m"), "supersedes itself"),
        (Pinned(Slot("p", "no such slot")), "slot is unknown"),
    ],
)
def test_an_unusable_record_is_skipped_with_the_reason(record, reason):
    reading = read_unchecked(record)
    assert reading.records == []
    assert reason in reading.skipped[0]


def test_a_slot_edit_reads_back():
    detail = SlotDetail(slot=SLOT, edit=SlotEdit("append", "Be brief."), author="codex")
    item = Item(with_detail(replace(LESSON, kind="slot"), detail))
    assert exchange.read(exchange.write([item])).unwrap().records == [item]


def test_joined_exports_with_byte_order_marks_read_as_one():
    saved = codecs.BOM_UTF8 + exchange.write([Item(LESSON)]).replace(b"\n", b"\r\n")
    assert exchange.read(saved + saved).unwrap() == exchange.Reading([Item(LESSON)] * 2, [])


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"", "no header"),
        (b"notes\n", "no header"),
        (b'{"type":"rem-reflect-export","version":99}', "Upgrade"),
    ],
)
def test_another_kind_of_file_is_refused(content, reason):
    assert reason in exchange.read(content).failure().reason


def test_an_unknown_type_of_record_is_counted():
    assert read_unchecked({"type": "poem"}).unknown == {"poem": 1}


def test_an_export_holds_what_was_decided_or_is_in_force():
    decision = proposals.decide(LESSON, "reject", 2, "terminal").unwrap()
    rejected = Item(proposals.applied(LESSON, decision), (), (decision,))
    in_force = Item(replace(LESSON, id="L-2", status="accepted"))
    pending = Item(replace(LESSON, id="L-3"))
    assert exchange.records_to_export([pending, in_force, rejected], [], [], [], []) == [rejected, in_force]


def test_no_exported_record_names_one_that_is_left_out():
    memories = [
        memory("old", "waits", "new"),
        memory("waits", proposal="L-1"),
        memory("new"),
        memory("weak", standing="parked"),
    ]
    page = Page("P-1", "codex", "s", "L-1", 1, {})
    links = [Link("lesson", "L-1", "j1"), Link("page", "P-1", "j2")]
    assert exchange.records_to_export([Item(LESSON)], memories, [], [page], links) == [
        memory("old", "new"),
        memory("new"),
        replace(page, lesson=None),
        links[1],
    ]
