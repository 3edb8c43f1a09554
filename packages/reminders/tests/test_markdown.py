import pytest

from rem_reflect.reminders import fenced_lines, values


@pytest.mark.parametrize(
    ("front", "expected"),
    [
        ("name: x # note", ["x"]),
        ("name: # note", [""]),
        ("name: C# and a#b", ["C# and a#b"]),
        ('name: "x # y" # note', ["x # y"]),
        ("name: 'x'", ["x"]),
        ('"name": x', ["x"]),
        ("name: >\n  x\n  # y", ["x # y"]),
        ("name: |- # note\n  x", ["x"]),
        ("name: x # note\n  y\nother: z", ["x y"]),
        ('name: Use when: asked to "ship"', ['Use when: asked to "ship"']),
        ("name: x\r\nname: y\r", ["x", "y"]),
        ("metadata:\n  name: x", []),
    ],
)
def test_front_matter_values(front, expected):
    assert values(f"\ufeff---\n{front}\n---\nname: body\n", "name") == expected


def test_a_nested_key_is_read_when_asked_for():
    assert values("---\nmetadata:\n  name: x\n  type: y\n---\n", "name", nested=True) == ["x"]


@pytest.mark.parametrize(
    ("text", "every", "closed"),
    [
        ("a\n```\nb\n```\nc", {1, 2, 3}, {1, 2, 3}),
        ("\ufeff~~~\r\n```\r\n~~~", {0, 1, 2}, {0, 1, 2}),
        ("````\n```\nb", {0, 1, 2}, set()),
        ("- ```\n  b\n  ```\nc\n", {0, 1, 2}, {0, 1, 2}),
        ("<example>\n```\n```\n", {1, 2}, {1, 2}),
        ("a\rb\n```\n```\n", {1, 2}, {1, 2}),
        ("---\na: |\n  ```\n---\n```\n```\n", {4, 5}, {4, 5}),
        ("```a``` b\nc\n", set(), set()),
    ],
)
def test_fenced_lines(text, every, closed):
    assert (fenced_lines(text), fenced_lines(text, closed_only=True)) == (every, closed)
