import pytest
from hypothesis import given
from hypothesis import strategies as st

from rem_reflect.reminders import Op, Patch, Reminder, apply, diff, new_skill, reminders_in, revert

START, END = b"<!-- reminders:start -->", b"<!-- reminders:end -->"
SKILL = b"---\nname: ship\ndescription: Ships.\n---\n# Ship\n\nBuild it.\nTest it.\nTag it.\nPush it.\n"
LINE = Reminder("Check twice.")
PIECES = [
    START,
    END,
    b"\n",
    b"\n",
    b"\r\n",
    b"\r",
    b"```",
    b"~~~",
    b"---",
    b"\xef\xbb\xbf",
    b"\xe9",
    b" ",
    b"word",
]
files = st.lists(st.sampled_from(PIECES), max_size=25).map(b"".join)


def block(*lines):
    return b"\n".join((START, *lines, END, b""))


@given(files)
def test_a_reminder_is_found_again_and_undone(content):
    edited = apply(content, LINE).unwrap()
    assert reminders_in(edited) == [*reminders_in(content), LINE.line]
    assert revert(edited, LINE, content).unwrap() == content


@given(
    files.filter(
        lambda content: content.endswith(b"\n") and b"\r\r" not in content and b"\n\r" not in content
    )
)
def test_undo_keeps_a_later_line(content):
    later = b"The owner's.\n"
    assert revert(apply(content, LINE).unwrap() + later, LINE, content).unwrap() == content + later


@given(st.text() | st.lists(st.sampled_from([*PIECES[:8], b"a"])).map(lambda parts: b"".join(parts).decode()))
def test_any_text_is_one_reminder_or_refused(line):
    edited = apply(SKILL, Reminder(line)).value_or(None)
    if edited is not None:
        assert reminders_in(edited) == [line.strip()]
        assert len(edited.decode().splitlines()) == len(SKILL.splitlines()) + 4
        assert edited.count(b"reminders:") == 2


@given(
    st.lists(st.sampled_from(["append", "replace", "insert_after"]), min_size=1, max_size=3),
    st.text("xy \n", max_size=8),
    st.sampled_from([b"\n", b"\r\n"]),
)
def test_a_patch_is_undone_around_a_later_edit(kinds, text, eol):
    content = SKILL.replace(b"\n", eol)
    patch = Patch(tuple(map(Op, kinds, ["Build", "Tag", "Push"], [text + "!"] * 3)))
    edited = apply(content, patch).unwrap()
    assert edited.count(b"\n") == edited.count(eol)
    assert revert(edited, patch, content).unwrap() == content
    later = content.replace(b"Ships.", b"Ships it all.")
    assert revert(edited.replace(b"Ships.", b"Ships it all."), patch, content).unwrap() == later
    assert revert(later, patch, content).unwrap() == later


@pytest.mark.parametrize(
    "mention",
    [
        b"Write between `" + START + b"` and `" + END + b"`.\n",
        b"```md\n" + block(b"An example.") + b"```\n",
        b"````\n```\n" + block(b"An example.") + b"```\n````\n",
        b"- ~~~\n  " + block(b"An example.").replace(b"\n", b"\n  ") + b"~~~\n",
        b"    " + START + b"\n    An example.\n    " + END + b"\n",
    ],
)
def test_a_mention_is_not_the_block(mention):
    assert apply(SKILL + mention, LINE).unwrap() == SKILL + mention + b"\n" + block(b"Check twice.")


def test_markers_on_one_line_are_the_block():
    assert apply(SKILL + START + END + b"\n", LINE).unwrap() == SKILL + block(b"Check twice.")


@pytest.mark.parametrize("content", [SKILL, SKILL.rstrip(), SKILL.replace(b"\n", b"\r\n"), SKILL + block()])
def test_two_reminders_are_undone_oldest_first(content):
    second = Reminder("Then once more.")
    one = apply(content, LINE).unwrap()
    left = revert(apply(one, second).unwrap(), LINE, content).unwrap()
    assert reminders_in(left) == [second.line]
    assert revert(left, second, one).unwrap() in (content, SKILL)


def test_a_full_block_offers_the_nearest_line_and_undo_brings_it_back():
    full = SKILL + block(*(b"Rule %d." % n for n in range(11)), b"Check once.")
    refusal = apply(full, LINE).failure()
    assert (refusal.kind, refusal.offer) == ("full", 12)
    swap = Reminder(LINE.line, "Check once.")
    later = apply(full, swap).unwrap().replace(b"Rule 3.", b"Mine.")
    assert revert(later, swap, full).unwrap() == full.replace(b"Rule 3.", b"Mine.")


@pytest.mark.parametrize(
    ("ops", "reason"),
    [
        ([Op("replace", " it.", "x")], "exactly once"),
        ([Op("insert_after", "absent", "x")], "exactly once"),
        ([Op("append", "", "x\n" * 31)], "31 lines"),
        ([Op("replace", "name: ship", "name: sail")], "name"),
        ([Op("insert_after", "Ships.", "\n  " + "x" * 200)], "200 characters"),
        ([Op("append", "", END.decode())], "markers"),
        ([Op("replace", "Old.", "New.")], "block"),
        ([Op("replace", "Build it", "a"), Op("replace", "ld it.", "b")], "overlap"),
        ([], "nothing"),
    ],
)
def test_a_patch_keeps_to_its_caps(ops, reason):
    assert reason in apply(SKILL + block(b"Old."), Patch(tuple(ops))).failure().reason


def test_a_deletion_is_put_back_and_edited_text_is_refused():
    cut = Patch((Op("replace", "Test it.\n", ""),))
    assert revert(apply(SKILL, cut).unwrap() + b"Mine.\n", cut, SKILL).unwrap() == SKILL + b"Mine.\n"
    added = Patch((Op("append", "", "Announce it.\n"),))
    assert revert(SKILL + b"Announce nothing.\n", added, SKILL).failure().kind == "conflict"


def test_a_new_skill_needs_its_name_and_a_description():
    text = SKILL.decode()
    assert new_skill("ship", text).unwrap() == SKILL
    for name, bad in [
        ("../ship", text),
        ("sail", text),
        ("ship", text.replace("Ships.", ">")),
        ("ship", "# Ship"),
    ]:
        assert new_skill(name, bad).failure().reason


def test_the_diff_marks_a_missing_final_newline():
    assert diff(b"a", b"b\n", "f") == "--- f\n+++ f\n@@ -1 +1 @@\n-a\n\\ No newline at end of file\n+b\n"


def test_real_skills_come_back_byte_for_byte(shared):
    paths = [path for path in (shared / "samples/public/skills").rglob("*") if path.is_file()]
    assert paths
    for path in paths:
        content = path.read_bytes()
        edited = apply(content, LINE).unwrap()
        assert reminders_in(edited)[-1] == LINE.line
        assert revert(edited, LINE, content).unwrap() == content
        assert revert(edited.replace(b"e", b"E", 1), LINE, content).unwrap() == content.replace(b"e", b"E", 1)


def test_a_shortened_text_is_not_restored_twice():
    shorter = Patch((Op("replace", "Build it.", "Build"),))
    restored = SKILL + b"Mine.\n"
    assert revert(apply(SKILL, shorter).unwrap() + b"Mine.\n", shorter, SKILL).unwrap() == restored
    assert revert(restored, shorter, SKILL).unwrap() == restored
