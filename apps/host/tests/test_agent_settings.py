"""Skill folders and names are read from settings in any form that the agent accepts."""

import pytest

from rem_reflect.host import skills
from rem_reflect.host.agents import hermes, openclaw
from rem_reflect.host.sources import Home


def write(path, text, encoding="utf-8"):
    path.parent.mkdir(parents=True)
    path.write_text(text, encoding)


@pytest.mark.parametrize(
    ("config", "expected"),
    [
        ("skills: {external_dirs: [/a]}", ["/a"]),
        ("skills:\n  external_dirs: [\n    /a,\n    '/b, c'\n  ]", ["/a", "/b, c"]),
        ("skills:\n  external_dirs: /a # ours", ["/a"]),
        ("model: x\nmodel: y\nskills:\n  external_dirs: [/a, null, 7]", ["/a"]),
        ("skills:\n  external_dirs:", []),
        ("skills: [unclosed", []),
        ("just text", []),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_external_skill_folders_of_hermes(tmp_path, config, expected, encoding):
    write(tmp_path / ".hermes/config.yaml", config, encoding)
    assert [str(root) for root in hermes.skill_roots(Home(tmp_path))[1:]] == expected


def test_openclaw_settings_may_hold_any_json5_number(tmp_path):
    write(tmp_path / ".openclaw/openclaw.json", "{a: 0x10, b: .5, skills: {load: {extraDirs: ['/a',]}}}")
    assert str(openclaw.skill_roots(Home(tmp_path))[-1]) == "/a"


@pytest.mark.parametrize(
    ("front_matter", "name"),
    [
        ("name: ship # note", "ship"),
        ('"name": ship', "ship"),
        ("name: >\n  ship", "ship"),
        ("description: has: colons", "folder"),
    ],
)
def test_a_skill_is_named_by_its_front_matter_or_else_its_folder(tmp_path, front_matter, name):
    write(tmp_path / ".claude/skills/folder/SKILL.md", f"---\n{front_matter}\n---\n", "utf-8-sig")
    assert [skill.name for skill in skills.installed([Home(tmp_path)], [])] == [name]
