"""A lesson belongs to a repository, wherever that is checked out."""

import shutil

from support.stories import claude_session, codex_session, learned


def accept_all(machine):
    [lesson] = machine.json("run")["proposals"]
    machine.run("accept", lesson["id"])
    return lesson


def test_a_lesson_from_a_deleted_worktree_is_recalled_in_the_main_one(machine):
    shop, tree = machine.repository("shop"), machine.home / "trees" / "fix"
    machine.git(shop, "commit", "-q", "--allow-empty", "-m", "start")
    machine.git(shop, "worktree", "add", "-q", tree)
    claude_session(machine.home, tree)
    machine.run("collect")
    shutil.rmtree(tree)
    claude_session(machine.home, shop)
    assert accept_all(machine)["sessions"] == 2
    assert "pnpm" in machine.context(shop)


def test_a_fresh_clone_gets_the_lessons_of_a_folder_that_is_gone(machine):
    for folder in ("/gone/one", "/gone/two"):
        codex_session(machine.home, folder, remote="https://example.com/acme/shop.git")
    accept_all(machine)
    assert "pnpm" in machine.context(machine.repository("clone", "git@example.com:acme/shop"))
    assert "pnpm" in machine.context("/gone/one")


def test_lessons_follow_a_changed_remote(machine):
    shop, lesson_id = learned(machine)
    machine.run("accept", lesson_id)
    machine.git(shop, "remote", "set-url", "origin", "git@example.com:acme/store.git")
    assert lesson_id in machine.context(shop)
    assert machine.json("run")["proposals"] == []
    assert machine.json("show", lesson_id)["project"] == "example.com/acme/store"
    assert lesson_id in machine.context(shop)


def test_another_repository_in_the_same_folder_gets_nothing(machine):
    shop, lesson_id = learned(machine)
    machine.run("accept", lesson_id)
    shutil.rmtree(shop)
    machine.repository("shop", "git@example.com:someone/else.git")
    machine.run("run")
    assert machine.context(shop) == ""


def test_unrelated_folders_stay_apart_until_the_settings_join_them(machine):
    for folder in ("/gone/a/api", "/gone/b/api"):
        claude_session(machine.home, folder)
    machine.run("run")
    assert len(machine.rows("SELECT DISTINCT project FROM sessions")) == 2
    machine.configure('[projects]\n"/gone/a/api" = "api"\n"/gone/b" = "api"\n')
    assert [(each["project"], each["sessions"]) for each in machine.json("run")["proposals"]] == [("api", 2)]
