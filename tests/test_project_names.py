"""A project with no remote goes by its folder's name."""

from support.stories import WRONG_THEN_RIGHT, claude_session


def test_text_has_the_folders_name_and_json_the_id(machine):
    root = machine.home / "garden"
    root.mkdir()
    for name in ("a", "b"):
        claude_session(machine.home, root, WRONG_THEN_RIGHT, name=name)
    for command in ("run", "queue"):
        assert "2 sessions · garden" in machine.run(command).stdout
    [lesson] = machine.json("queue")
    assert (lesson["project"][:4], lesson["project_name"]) == ("dir:", "garden")
    assert "npm test" in machine.run("learn", "--project", "garden", "--print").stdout
