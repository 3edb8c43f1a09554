"""`search`, as the owner and an agent use it."""

import shlex
import subprocess
import sys

import pytest

from rem_reflect.lessons._own_text import without_own_text
from support.privileges import without_roots_override
from support.stories import claude_session, codex_session

STEPS = [
    "Please test the 项目配置 for Zanzibar",
    ("npm test", 1, 'TypeError: Missing script: "test" in apps/web/package.json'),
    ("git status", 0, ""),
    ("pnpm test", 0, "ok"),
    ("git push --force-with-lease", 0, ""),
]


@pytest.fixture
def shop(machine):
    root = machine.repository("shop", "git@example.com:acme/shop.git")
    claude_session(machine.home, root, STEPS, name="one; two")
    return root


def test_an_error_comes_with_its_fix_and_the_way_back(machine, shop):
    codex_session(machine.home, shop, ["The script is missing"])
    error, prompt = machine.json("search", "missing script", cwd=shop)
    assert (error["kind"], error["line"], error["fix"]["text"]) == ("error", 3, "pnpm test")
    assert shlex.split(error["resume"]) == ["cd", str(shop), "&&", "claude", "--resume", "one; two"]
    assert (prompt["agent"], prompt["match"]) == ("codex", "all-words")
    assert machine.json("search", "missing script", "--kind", "prompt", cwd=shop) == [prompt]
    assert machine.json("search", "missing script", "--until", "2021-01-01", cwd=shop) == []
    assert machine.json("search", "missing script") == []
    assert machine.json("search", "missing script", "--kind=prompt", "--since", "all", cwd=shop) == [prompt]
    machine.run("search", "script", "--kind", "poem", code=2)
    machine.run("search", "--here", "script", "--all-projects", code=1)
    for form in ([], ["--json"]):
        said = machine.run("search", "missing script", *form, cwd=shop).stdout
        assert "pnpm" in said
        assert "pnpm" not in without_own_text(said)


def test_any_text_is_a_query(machine, shop):
    for text in ("--force-with-lease", "配置", "项", "typeerror", "package.json", '"', "please"):
        assert len(machine.json("search", text, cwd=shop)) == 1, text
    assert machine.json("search", 'NEAR( "x* OR \udcff', cwd=shop) == []


def test_the_index_follows_new_changed_and_purged_rows(machine, shop):
    assert machine.json("search", "zanzibar", cwd=shop)
    claude_session(machine.home, shop, ["Now Madagascar"], name="later")
    assert machine.json("search", "madagascar", cwd=shop)
    machine.rows("UPDATE prompts SET text = 'Now Borneo' WHERE text = 'Now Madagascar'")
    assert machine.json("search", "borneo", cwd=shop)
    assert not machine.json("search", "madagascar", cwd=shop)
    machine.run("purge", "--text", "Zanzibar", "--yes")
    assert not any(b"zanzibar" in path.read_bytes().lower() for path in machine.store.rglob("*.db*"))
    assert machine.json("search", "borneo", cwd=shop)
    machine.rows("DELETE FROM prompts")
    assert not machine.rows("SELECT * FROM history_terms")
    claude_session(machine.home, shop, ["Now Sumatra"])
    assert machine.json("search", "sumatra", cwd=shop)


@pytest.mark.skipif(sys.platform != "linux", reason="drops a Linux capability")
def test_a_store_that_cannot_be_written_is_searched(machine, shop):
    machine.run("collect")
    machine.rows("PRAGMA wal_checkpoint(TRUNCATE)")
    (machine.store / "reflect.db").chmod(0o400)
    machine.store.chmod(0o500)
    command = [machine.programs / "rem-reflect", "search", "--here", "zanzibar"]
    options = {"env": machine.env, "cwd": shop, "capture_output": True, "text": True}
    done = subprocess.run(command, preexec_fn=without_roots_override, **options)
    assert "Zanzibar" in done.stdout, done.stderr
