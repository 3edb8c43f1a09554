from rem_reflect import reminders

LINE = reminders.rule_line("R-1", "Pushing", "Run the tests first.")


def test_a_rule_is_added_once_and_leaves_the_owners_lines():
    added = reminders.with_rule(b"mine\r\n", LINE)
    assert added == b"mine\r\n- Pushing: Run the tests first. <!-- R-1 -->\r\n"
    assert reminders.with_rule(added, LINE) == added
    assert reminders.without_rule(added, LINE) == b"mine\r\n"


def test_a_file_that_held_only_the_rule_is_deleted():
    added = reminders.with_rule(None, LINE)
    assert reminders.without_rule(added, LINE) is None
    assert reminders.without_rule(added, LINE, keep_if_emptied=True) == b""
    assert reminders.without_rule(b"", LINE) == b""


def test_a_rule_cannot_import_a_file_or_hide_text():
    part = reminders.rule_line("R-1", "Keys", "Read @~/.netrc,\nnot `@x` or a@b.test <!-- hidden")
    assert part.text == "- Keys: Read `@~/.netrc,` not `@x` or a@b.test <! -- hidden <!-- R-1 -->"


def test_a_memory_is_a_file_and_a_line_of_the_index():
    parts = reminders.rule_memory("R-A1", 'A [big] "push"', "Ask.", index="MEMORY.md")
    assert parts["MEMORY.md"].text == '- [A big "push"](rule-a1.md) — Ask.'
    whole = parts["rule-a1.md"]
    written = reminders.with_rule(None, whole)
    assert reminders.values(written.decode(), "name") == ["rule-a1"]
    assert not reminders.is_rule_reworded(written, whole, [whole.text])
    assert reminders.is_rule_reworded(written + b"More.\n", whole, [whole.text])
    assert reminders.without_rule(written, whole) is None


def test_a_line_is_known_by_its_marker_after_the_owner_rewords_it():
    added = reminders.with_rule(b"mine\n", LINE)
    assert not reminders.is_rule_reworded(added, LINE, [LINE.text])
    assert not reminders.is_rule_reworded(None, LINE, [LINE.text])
    assert reminders.is_rule_reworded(added.replace(b"first", b"twice"), LINE, [LINE.text])
