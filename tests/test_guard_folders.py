"""A guard holds where its command runs, and the replay and the receipt agree with the hook."""

import time

from support.stories import claude_session, learned


def test_the_hook_and_the_replay_stop_the_same_lines(machine):
    shop, lesson_id = learned(machine)
    other = machine.repository("admin", "git@example.com:acme/admin.git")
    machine.run("accept", lesson_id, "--guard", "--yes")

    def is_stopped(cwd, command, agent="codex", **more):
        call = {"session_id": "s", "cwd": str(cwd), "tool_input": {"command": command, **more}}
        return "stopped" in machine.hook("before-tool", agent, call)

    stopped = [(shop, "cd web && npm test"), (other, f"cd '{shop}' && npm test")]
    allowed = [
        (shop, f"cd '{other}' && npm test"),
        (shop, f"npm test --prefix '{other}'"),
        (shop, "cd $SOMEWHERE && npm test"),
        (shop, "npm test --help"),
        (other, "npm test -- admin"),
    ]
    assert [each for each in stopped + allowed if is_stopped(*each)] == stopped
    assert is_stopped(shop, "npm test", "hermes", workdir="web")
    assert not is_stopped(shop, "npm test", "hermes", workdir=str(other))

    for cwd, command in stopped + allowed:
        claude_session(machine.home, cwd, ("Test it", (command, 0, "3 passed")), at=time.time())
    machine.run("collect")
    good = machine.json("show", lesson_id)["replay"]["good"]
    assert (good["count"], set(good["examples"])) == (2, {command for _, command in stopped})


def test_a_command_that_works_in_another_project_does_not_flag_the_lesson(machine):
    shop, lesson_id = learned(machine)
    other = machine.repository("admin", "git@example.com:acme/admin.git")
    machine.run("accept", lesson_id)
    for _ in range(2):
        steps = ("Test it", (f"cd '{other}' && npm test", 0, "3 passed"))
        claude_session(machine.home, shop, steps, at=time.time())
    assert machine.json("run")["flagged"] == []
