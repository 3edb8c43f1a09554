import codecs

import pytest

from rem_reflect import reminders

ENCODINGS = [
    (b"", "utf-8"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (b"", "latin-1"),
]


@pytest.mark.parametrize(("mark", "codec"), ENCODINGS)
@pytest.mark.parametrize(
    ("before", "after"), [("", "ours\n"), ("café", "café\nours"), ("café\r\n", "café\r\nours\r\n")]
)
def test_a_line_is_added_and_removed_in_the_files_own_encoding(mark, codec, before, after):
    content = mark + before.encode(codec)
    added = reminders.with_line(content, "ours")
    assert added == mark + after.encode(codec)
    assert reminders.lines_in(added)[-1] == "ours"
    assert reminders.without_line(added, "ours") == content


@pytest.mark.parametrize("codec", ["utf-16", "utf-16-le", "utf-32"])
def test_a_skill_that_agents_cannot_read_is_refused(codec):
    refusal = reminders.apply("# Ship\n".encode(codec), reminders.Reminder("Tag it.")).failure()
    assert "Save it as UTF-8" in refusal.reason


def test_a_bullet_is_added_to_its_section_then_replaced_then_removed():
    content = b"# Notes\n- old\n\n# Other\n"
    entry = reminders.bullet("Port", "Use 8443.\nNot 80.")
    added = reminders.with_bullet(content, "# Notes", "Port", entry)
    assert added.decode() == "# Notes\n- old\n- **Port** — Use 8443.\n  Not 80.\n\n# Other\n"
    assert reminders.bullet_in(added, "Port") == entry
    replaced = reminders.with_bullet(added, "# Notes", "Port", reminders.bullet("Port", "Use 9443."))
    assert reminders.bullet_in(replaced, "Port") == "- **Port** — Use 9443."
    assert reminders.with_bullet(replaced, "# Notes", "Port", None) == content


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", "# Notes\n\n- x\n"),
        ("Text", "Text\n\n# Notes\n\n- x\n"),
        ("# Notes\nText\n", "# Notes\nText\n\n- x\n"),
    ],
)
def test_a_blank_line_separates_a_bullet_from_prose(before, after):
    assert reminders.with_bullet(before.encode(), "# Notes", "x", "- x") == after.encode()


@pytest.mark.parametrize(("mark", "codec"), ENCODINGS[2:4])
def test_half_a_utf16_pair_survives_an_edit(mark, codec):
    content = mark + "a\ud83d\n".encode(codec, "surrogatepass")
    assert reminders.with_line(content, "ours") == content + "ours\n".encode(codec)
