import json
import lzma
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import get_args

import msgspec
import pytest
from msgspec.structs import replace

from rem_reflect import proposals
from rem_reflect.lessons import Signature
from rem_reflect.memory import SlotEdit
from rem_reflect.proposals import (
    KINDS,
    LessonDetail,
    OfferDetail,
    Proposal,
    RuleDetail,
    SkillDetail,
    SlotDetail,
    detail_of,
    with_detail,
)
from rem_reflect.reminders import Reminder

RELEASED_STORE = Path(__file__).parents[3] / "fixtures/stores/0.1.0/reflect.db.xz"
EDIT = msgspec.to_builtins(Reminder("Use pnpm."))
APPLIED = {"edit": EDIT, "backups": {"/s/SKILL.md": "copy"}}
PLACED_RULE = {"place": "/rules.md", "is_memory": False, "advice": "Use pnpm."}
PLACED_OFFER = {"path": "/AGENTS.md", "title": "t", "entry": "- t", "backup": None, "digest": "ab"}


def proposal(kind="lesson", **detail):
    words = {"trigger": "installing", "advice": "Use pnpm.", "signature": Signature("pnpm")}
    return Proposal(id="L-1", kind=kind, source="model", project="shop", created_at=0, detail=detail, **words)


def test_every_kind_has_a_row():
    assert set(KINDS) == set(get_args(proposals.Kind))


def test_the_structs_hold_every_key_of_a_released_store(tmp_path):
    (tmp_path / "db").write_bytes(lzma.decompress(RELEASED_STORE.read_bytes()))
    with closing(sqlite3.connect(tmp_path / "db")) as db:
        rows = db.execute("SELECT kind, detail FROM proposals WHERE detail != '{}'").fetchall()
    assert rows
    for kind, text in rows:
        stored, copy = proposal(kind, **json.loads(text)), proposal(kind)
        for shape in KINDS[kind].details:
            copy = with_detail(copy, detail_of(stored, shape))
        assert json.loads(json.dumps(copy.detail)) == stored.detail


def test_writing_keeps_unknown_keys_and_drops_a_cleared_one():
    lesson = proposal(page="p1", listed=True, newer={"a": 1})
    changed = with_detail(lesson, replace(detail_of(lesson, LessonDetail), page=None, listed=False))
    assert changed.detail == {"listed": False, "newer": {"a": 1}}


def test_a_key_of_another_type_reads_as_its_default_and_survives_a_write():
    lesson = proposal(helped="often", page="p1")
    assert detail_of(lesson, LessonDetail) == LessonDetail(page="p1")
    assert with_detail(lesson, LessonDetail(page="p2")).detail == {"helped": "often", "page": "p2"}
    with pytest.raises(msgspec.ValidationError):
        proposals.check_detail(lesson, LessonDetail, "helped")


def test_each_kind_reads_its_own_shape_of_a_shared_key():
    slot = proposal("slot", edit={"action": "append", "text": "x"}, placed=["", "x"])
    assert detail_of(slot, SlotDetail) == SlotDetail(edit=SlotEdit("append", "x"), placed=("", "x"))
    assert detail_of(slot, SkillDetail) == SkillDetail()
    assert detail_of(proposal("skill-edit", edit=EDIT), SkillDetail).edit == Reminder("Use pnpm.")
    assert detail_of(proposal("rule", placed=PLACED_RULE), RuleDetail).placed.place == "/rules.md"
    assert detail_of(proposal("offer", placed=PLACED_OFFER), OfferDetail).placed.path == "/AGENTS.md"


@pytest.mark.parametrize(
    ("kind", "detail", "changed_a_file", "is_applied"),
    [
        ("lesson", {"applied": APPLIED}, True, True),
        ("skill-edit", {"created": ["/s/SKILL.md"]}, True, True),
        ("skill-edit", {"applied": None, "created": [], "writes": [["a", "b"]]}, False, False),
        ("rule", {"placed": PLACED_RULE}, True, True),
        ("offer", {"placed": PLACED_OFFER}, True, True),
        ("slot", {"placed": ["", "x"]}, False, True),
        ("slot", {"placed": None}, False, False),
    ],
)
def test_what_a_proposal_has_changed(kind, detail, changed_a_file, is_applied):
    assert proposals.has_changed_a_file(proposal(kind, **detail)) is changed_a_file
    assert proposals.is_applied_here(proposal(kind, **detail)) is is_applied


@pytest.mark.parametrize(
    ("origin", "facts", "expected"),
    [
        ("judged rule", {}, False),
        ("judged rule", {"opted_in": True}, True),
        ("judged rule", {"opted_in": True, "overruled": True}, False),
        ("captured memory", {"everywhere": False}, False),
        ("captured memory", {"opted_in": True}, True),
        ("written memory", {"opted_in": True}, False),
        ("written memory", {"by_agent": False}, True),
        ("written memory", {"everywhere": False}, True),
        ("slot edit", {}, False),
        ("slot edit", {"by_agent": False}, True),
        ("slot edit", {"everywhere": False}, True),
    ],
)
def test_what_takes_effect_without_a_verdict(origin, facts, expected):
    assert proposals.takes_effect_at_once(origin, **facts) is expected
